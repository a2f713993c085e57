#include "ui/lessons/course_feature.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <cstdlib>

#include "scenes/course/course.hpp"
#include "scenes/course/lesson_file.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/load.hpp"
#include "ui/frame/preferences.hpp"
#include "ui/lessons/lesson_panels.hpp"
#include "ui/widgets/file_dialog.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr const char* language_key = "lessons.language";
constexpr const char* command_key = "lessons.command";
constexpr double narrowest_for_two_panels = 1000;
constexpr double view_margin = 0.07;

course::Language starting_language(const Workbench& bench) {
  if (const auto flag = bench.option("--language")) {
    if (const auto language = from_name<course::Language>(*flag)) return *language;
    throw InputError(fmt::format("--language: {} is neither en nor zh", excerpt(*flag)));
  }
  const auto& extra = bench.preferences().extra;
  if (const auto saved = extra.find(language_key); saved != extra.end())
    if (const auto language = from_name<course::Language>(saved->second)) return *language;
  return course::language_of_locale([](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value != nullptr ? value : "");
  });
}

}  // namespace

std::string CourseFeature::entry_title(std::size_t index) const {
  return fmt::format("{}. {}", index + 1, course_[index].title.in(language_));
}

void CourseFeature::contribute(Workbench& /*bench*/, Contributions& to) {
  const auto add = [&](Action action) {
    action.menu = "Learn";
    action.anywhere = true;
    if (!action.retitle)
      action.retitle = [this, label = action.label](const Workbench&) {
        return std::string(course::translated(label, language_));
      };
    to.actions.push_back(std::move(action));
  };
  for (const std::string& name : course::lesson_names()) {
    Warnings none;
    const course::Lesson lesson = course::read_lesson(*course::lesson_source(name), name, none);
    const std::size_t steps = lesson.steps.size();
    Action action{.label = lesson.title.english,
                  .run = [this, name](Workbench& bench) { open(bench, name); }};
    action.checked = [name, steps](const Workbench& bench) {
      return course::Progress(bench.preferences().extra, name).first_undone(steps) == steps;
    };
    action.retitle = [this, index = course_.size()](const Workbench&) { return entry_title(index); };
    course_.push_back({name, lesson.title, steps});
    add(std::move(action));
  }
  add({.label = "Open a lesson file…", .run = [this](Workbench& bench) {
         choose_file(bench, {.title = "Open a lesson",
                             .endings = {".json"},
                             .chosen = [this](Workbench& now, const std::string& path) { open(now, path); }});
       }});
  for (const course::Language language : all_values<course::Language>())
    add({.label = language == course::Language::english ? "English" : "Simplified Chinese",
         .run =
             [this, language](Workbench& bench) {
               bench.preferences().extra[language_key] = name_of(language);
               set_language(bench, language);
             },
         .checked = [this, language](const Workbench&) { return language_ == language; }});
  add({.label = "Forget my progress",
       .run = [](Workbench& bench) { course::Progress::forget_all(bench.preferences().extra); }});
  add_keys(to);
}

void CourseFeature::add_keys(Contributions& to) {
  const Condition in_lesson = [this](const Workbench& bench) { return active(bench); };
  to.actions.push_back(
      {.label = "Frame a lesson's scene",
       .keys = "Home",
       .run = [this](Workbench& bench) { bench.camera.frame(session_->view(), view_margin); },
       .enabled = in_lesson});
  to.actions.push_back({.label = "Next step of a lesson",
                        .keys = "Ctrl+Right",
                        .run = [this](Workbench& bench) { turn(bench, 1); },
                        .enabled = in_lesson});
  to.actions.push_back({.label = "Previous step of a lesson",
                        .keys = "Ctrl+Left",
                        .run = [this](Workbench& bench) { turn(bench, -1); },
                        .enabled = in_lesson});
}

void CourseFeature::set_language(Workbench& bench, course::Language language) {
  if (language == course::Language::chinese && !has_cjk_font()) {
    bench.message(
        "The Chinese text needs a CJK font. On Debian or Ubuntu, install the package fonts-noto-cjk.",
        Severity::warning);
    language = course::Language::english;
  }
  language_ = language;
  if (session_) session_->language = language;
  if (language != course::Language::chinese) return;
  need_characters(course::translations_source());
  for (const Entry& entry : course_) need_characters(*course::lesson_source(entry.name));
}

void CourseFeature::start(Workbench& bench) {
  set_language(bench, starting_language(bench));
  if (const auto name = bench.option("--lesson")) open(bench, *name);
  if (!session_) return;
  if (const auto flag = bench.option("--lesson-step")) {
    const std::size_t count = session_->lesson().steps.size();
    const double number = parse_number(*flag).value_or(0);
    if (number < 1 || number > static_cast<double>(count) || number != std::floor(number))
      throw InputError(fmt::format("--lesson-step: this lesson has steps 1 to {}, and {} is none of them",
                                   count, excerpt(*flag)));
    session_->go_to(static_cast<std::size_t>(number) - 1);
  }
  if (bench.option("--solution")) show_solution(*session_, check_);
}

void CourseFeature::open(Workbench& bench, const std::string& name_or_path) {
  const std::string text = course::lesson_text(name_or_path);
  Warnings warnings;
  course::Lesson lesson = course::read_lesson(text, name_or_path, warnings, names_of(render::Layer{}));
  auto session = std::make_unique<LessonSession>(name_or_path, std::move(lesson), bench.preferences().extra);
  for (const std::string& warning : warnings) bench.message(warning, Severity::warning);
  // A teacher's file may be in any language.
  if (!course::lesson_source(name_or_path)) need_characters(text);
  check_.reset();
  session_ = std::move(session);
  session_->language = language_;
  arranged_.reset();
  arrange(bench);
}

bool CourseFeature::open_file(Workbench& bench, const std::string& path) {
  if (path == "-" || kind_of_source(path) != SourceKind::lesson) return false;
  open(bench, path);
  return true;
}

void CourseFeature::arrange(Workbench& bench) {
  const bool one_panel = ImGui::GetCurrentContext() != nullptr && ImGui::GetIO().DisplaySize.x > 0 &&
                         ImGui::GetIO().DisplaySize.x < scaled(narrowest_for_two_panels);
  const Arrangement wanted{session_->index(), one_panel, bench.camera.viewport, session_->player().offset()};
  if (!arranged_ || arranged_->step != wanted.step || arranged_->one_panel != one_panel) {
    const bool has_code = has_code_panel(*session_);
    Takeover takeover{.owner = this,
                      .left_width = one_panel ? 370.0 : 320.0,
                      .right_width = session_->step().offers(course::Knob::check) ? 480.0 : 350.0};
    takeover.left = [this, below = has_code && one_panel](Workbench& now) {
      draw_step_panel(*session_, check_, now.preferences().extra[command_key], now.palette());
      if (below) draw_code_panel(*session_, now.palette());
    };
    if (has_code && !one_panel)
      takeover.right = [this](Workbench& now) { draw_code_panel(*session_, now.palette()); };
    takeover.bottom = [this](Workbench& now) { draw_navigation(now); };
    bench.set_takeover(std::move(takeover));
  }
  bench.camera.y_down = session_->player().knob(course::Knob::y_down) != 0;
  if (arranged_ == wanted) return;
  arranged_ = wanted;
  bench.camera.frame(session_->view(), view_margin);
  bench.redraw();
}

void CourseFeature::update(Workbench& bench) {
  if (next_frame_) std::exchange(next_frame_, {})(bench);
  if (!active(bench)) {
    session_.reset();
    check_.reset();
    return;
  }
  arrange(bench);
  const bool was_running = check_.running();
  check_.poll();
  if (was_running && check_.verdict())
    session_->player().set(course::Knob::check, check_.verdict()->passed ? 1 : 0);
  const bool was_done = session_->done();
  const bool was_playing = session_->playing;
  session_->advance(ImGui::GetIO().DeltaTime);
  const bool hover_moved =
      session_->hover.settle(ImGui::IsAnyMouseDown() ? std::nullopt : bench.cursor(), bench.camera);
  if (check_.running()) bench.hold_screenshot();
  if (hover_moved || was_playing || was_running != check_.running() || was_done != session_->done())
    bench.redraw();
  if (bench.reporting()) report(bench);
}

void CourseFeature::report(const Workbench& bench) const {
  const auto& verdict = check_.verdict();
  bench.report(
      "lesson",
      fmt::format(R"({{"name": {}, "step": {}, "done": {}, "language": "{}", "check": {}}})",
                  json_string(session_->name()), session_->index() + 1, session_->done(), name_of(language_),
                  json_string(verdict && !verdict->remarks.empty() ? verdict->remarks.front() : "")));
}

void CourseFeature::paint(const Workbench& bench, render::DrawList& list) {
  if (active(bench)) session_->hover.painted(session_->painter().paint(list, session_->hover.lit()));
}

bool CourseFeature::pointer(Workbench& bench, const Pointer& pointer) {
  return active(bench) && session_->pointer(pointer, bench.camera);
}

bool CourseFeature::transport(Workbench& bench, Transport action) {
  if (!active(bench)) return false;
  if (action == Transport::restart)
    session_->start_over();
  else if (action == Transport::step)
    session_->step_clock(1);
  else
    session_->toggle_play();
  return true;
}

std::optional<std::string> CourseFeature::neighbour(int direction) const {
  const auto here = std::find_if(course_.begin(), course_.end(),
                                 [this](const Entry& entry) { return entry.name == session_->name(); });
  const std::ptrdiff_t wanted = here - course_.begin() + direction;
  if (here == course_.end() || wanted < 0 || wanted >= std::ssize(course_)) return std::nullopt;
  return course_[static_cast<std::size_t>(wanted)].name;
}

void CourseFeature::turn(Workbench& bench, int direction) {
  const std::ptrdiff_t wanted = static_cast<std::ptrdiff_t>(session_->index()) + direction;
  check_.reset();
  bench.redraw();
  if (wanted >= 0 && wanted < std::ssize(session_->lesson().steps)) {
    session_->go_to(static_cast<std::size_t>(wanted));
  } else if (const auto name = neighbour(direction)) {
    next_frame_ = [this, name, direction](Workbench& now) {
      open(now, *name);
      session_->go_to(direction > 0 ? 0 : session_->lesson().steps.size() - 1);
    };
  }
}

void CourseFeature::draw_navigation(Workbench& bench) {
  const std::size_t count = session_->lesson().steps.size();
  const std::size_t index = session_->index();
  if (button(say("Back"), "Ctrl+Left", index > 0 || neighbour(-1))) turn(bench, -1);
  // A long lesson shows only the steps near this one.
  const std::size_t first =
      std::min(index - std::min<std::size_t>(index, 3), count - std::min<std::size_t>(count, 7));
  for (std::size_t step = first; step < std::min(count, first + 7); ++step) {
    ImGui::SameLine(0, scaled(step == first ? 10 : 3));
    if (toggle_button(std::to_string(step + 1).c_str(), step == index))
      turn(bench, static_cast<int>(step) - static_cast<int>(index));
    if (!session_->progress().done(step)) continue;
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, end.y - scaled(3)}, end,
                                              to_packed(bench.palette().good), scaled(1.5));
  }
  ImGui::SameLine(0, scaled(10));
  const bool last = index + 1 == count;
  const auto next_button = session_->done() ? primary_button : button;
  if (next_button(say(last ? "Next lesson" : "Next"), "Ctrl+Right", !last || neighbour(1))) turn(bench, 1);
  draw_exits(bench);
}

void CourseFeature::draw_exits(Workbench& bench) {
  const char* sandbox = say("Go on in the sandbox");
  const char* leave = say("Leave");
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width = ImGui::CalcTextSize(sandbox).x + ImGui::CalcTextSize(leave).x +
                      4 * style.FramePadding.x + style.ItemSpacing.x;
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
  if (button(sandbox)) {
    Scene scene = session_->player().scene();
    if (scene.name.empty()) scene.name = session_->lesson().title.english;
    next_frame_ = [scene](Workbench& now) { now.open_scene(scene); };
  }
  ImGui::SameLine();
  if (button(leave)) next_frame_ = [](Workbench& now) { now.set_takeover(std::nullopt); };
  if (next_frame_) bench.redraw();
}

}  // namespace sat
