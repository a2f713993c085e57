// ImGui calls that tell what a check found.
#pragma once

#include "ui/checking/check_session.hpp"
#include "ui/inspector/case_study.hpp"

namespace sat::ui::checking {

// The fault's name, or else what went wrong. It stays the same from run to run.
std::string title_of(const Outcome& outcome, std::size_t finding);

// The verdict, the findings and the notes. Returns the finding that was clicked.
std::optional<std::size_t> draw_outcome(const Outcome& outcome, std::optional<std::size_t> chosen,
                                        const render::Palette& palette);

// Their answer beside ours, the evidence, and the cause and fix if a fault is named.
void draw_finding(const Outcome& outcome, std::size_t index, const inspector::CaseStudy& example,
                  const render::Palette& palette);

}  // namespace sat::ui::checking
