#include "ui/lessons/course_feature.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "scenes/course/course.hpp"
#include "scenes/course/lesson_file.hpp"
#include "scenes/formats/link/link.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/load.hpp"
#include "ui/lessons/lesson_panels.hpp"
#include "ui/parts/transport.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::lessons {
namespace {

constexpr const char* language_key = "lessons.language";
constexpr double narrowest_for_two_panels = 1000;   // which leaves the canvas a third of the window
constexpr double narrowest_to_present_both = 1400;  // and this, half
constexpr double view_margin = 0.07;                // a step's view already has room for its figure
constexpr std::size_t most_step_buttons = 7;        // which fit beside the exits in a narrow window

struct LessonArrow {
  const char* key;
  const char* label;
  mover::Controls controls;
};

constexpr std::array<LessonArrow, 3> lesson_arrows{{{"Left", "Walk left in a lesson", {{-1, 0}}},
                                                    {"Right", "Walk right in a lesson", {{1, 0}}},
                                                    {"Up", "Jump in a lesson", {{0, 0}, true}}}};

mover::Controls arrows_held(const Shell& shell) {
  mover::Controls held;
  for (const LessonArrow& arrow : lesson_arrows)
    if (shell.key_down(arrow.key)) held = {held.walk + arrow.controls.walk, held.jump || arrow.controls.jump};
  return held;
}

course::Language starting_language(const std::string& flag, const Preferences& preferences) {
  if (!flag.empty()) {
    if (const auto language = from_name<course::Language>(flag)) return *language;
    throw InputError(fmt::format("--language: {} is neither en nor zh", excerpt(flag)));
  }
  const auto& extra = preferences.extra;
  if (const auto saved = extra.find(language_key); saved != extra.end())
    if (const auto language = from_name<course::Language>(saved->second)) return *language;
  return course::language_of_locale([](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value != nullptr ? value : "");
  });
}

}  // namespace

bool CourseFeature::active() const { return session_ && shell_.taken_over_by(this); }

std::string CourseFeature::entry_title(std::size_t index) const {
  return fmt::format("{}. {}", index + 1, course_[index].title.in(language_));
}

void CourseFeature::contribute(Contributions& to) {
  const auto add = [&](Action action) {
    action.menu = Menu::learn;
    action.anywhere = true;
    if (!action.retitle)
      action.retitle = [this, label = action.label] {
        return std::string(course::translated(label, language_));
      };
    to.actions.push_back(std::move(action));
  };
  to.topic = Topic::lessons;
  add({.label = "Go on with the course", .run = [this] { open(first_unfinished()); }});
  for (const std::string& name : course::lesson_names()) {
    Warnings none;
    const course::Lesson lesson = course::read_lesson(*course::lesson_source(name), name, none);
    const std::size_t steps = lesson.steps.size();
    Action action{.label = lesson.title.english, .run = [this, name] { open(name); }};
    action.checked = [this, name, steps] {
      return course::Progress(preferences_.extra, name).first_undone(steps) == steps;
    };
    action.retitle = [this, index = course_.size()] { return entry_title(index); };
    course_.push_back({name, lesson.title, steps});
    add(std::move(action));
  }
  add({.label = "Open a lesson file…", .run = [this] {
         shell_.choose_file({.title = "Open a lesson",
                             .endings = {".json"},
                             .chosen = [this](const std::string& path) { open(path); }});
       }});
  for (const course::Language language : all_values<course::Language>())
    add({.label = language == course::Language::english ? "English" : "Simplified Chinese",
         .run =
             [this, language] {
               preferences_.extra[language_key] = name_of(language);
               set_language(language);
             },
         .checked = [this, language] { return language_ == language; }});
  add({.label = "Forget my progress", .run = [this] { course::Progress::forget_all(preferences_.extra); }});
  add_keys(to);
}

std::string CourseFeature::first_unfinished() const {
  const auto found = std::ranges::find_if(course_, [this](const Entry& entry) {
    return course::Progress(preferences_.extra, entry.name).first_undone(entry.steps) < entry.steps;
  });
  return (found == course_.end() ? course_.front() : *found).name;
}

void CourseFeature::add_keys(Contributions& to) {
  const Condition in_lesson = [this] { return active(); };
  for (const LessonArrow& arrow : lesson_arrows)
    to.actions.push_back({.label = arrow.label,
                          .keys = arrow.key,
                          .run = [this, &arrow] { session_->press_arrow(arrow.controls); },
                          .enabled = in_lesson});
  to.actions.push_back({.label = "Frame a lesson's scene",
                        .keys = "Home",
                        .run = [this] { view_.camera.frame(session_->view(), view_margin); },
                        .enabled = in_lesson});
  to.actions.push_back({.label = "Next step of a lesson",
                        .keys = "Ctrl+Right",
                        .run = [this] { turn(1); },
                        .enabled = in_lesson});
  to.actions.push_back({.label = "Previous step of a lesson",
                        .keys = "Ctrl+Left",
                        .run = [this] { turn(-1); },
                        .enabled = in_lesson});
}

void CourseFeature::set_language(course::Language language) {
  if (language == course::Language::chinese && !has_cjk_font()) {
    notices_.post(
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

void CourseFeature::start() {
  set_language(starting_language(flags_.language, preferences_));
  if (!flags_.lesson.empty()) open(flags_.lesson);
  if (!session_) return;
  if (!flags_.step.empty()) {
    const std::size_t count = session_->lesson().steps.size();
    const double number = parse_number(flags_.step).value_or(0);
    if (number < 1 || number > static_cast<double>(count) || number != std::floor(number))
      throw InputError(fmt::format("--lesson-step: this lesson has steps 1 to {}, and {} is none of them",
                                   count, excerpt(flags_.step)));
    session_->go_to(static_cast<std::size_t>(number) - 1);
  }
  if (flags_.solution) check_.show_solution(*session_);
}

void CourseFeature::open(const std::string& name_or_path) {
  const std::string text = course::lesson_text(name_or_path);
  Warnings warnings;
  course::Lesson lesson = course::read_lesson(text, name_or_path, warnings, names_of(render::Layer{}));
  auto session = std::make_unique<LessonSession>(name_or_path, std::move(lesson), preferences_.extra);
  for (const std::string& warning : warnings) notices_.post(warning, Severity::warning);
  // A teacher's file may be in any language.
  if (!course::lesson_source(name_or_path)) need_characters(text);
  check_.follow(nullptr);
  session_ = std::move(session);
  session_->language = language_;
  arranged_.reset();
  arrange();
}

void CourseFeature::open_linked(const std::string& name, std::size_t step) {
  const auto entry = std::ranges::find(course_, name, &Entry::name);
  if (entry == course_.end())
    throw InputError(link::display_name, "",
                     fmt::format("there is no lesson named {}. The Learn menu has them all", excerpt(name)));
  if (step > entry->steps)
    throw InputError(link::display_name, "", fmt::format("that lesson has only {} steps", entry->steps));
  open(name);
  if (step > 0) session_->go_to(step - 1);
}

std::optional<std::pair<std::string, std::size_t>> CourseFeature::place() const {
  if (!active() || !course::lesson_source(session_->name())) return std::nullopt;
  return std::pair{session_->name(), session_->index() + 1};
}

bool CourseFeature::open_file(const std::string& path) {
  if (path == "-" || kind_of_source(path) != SourceKind::lesson) return false;
  open(path);
  return true;
}

void CourseFeature::arrange() {
  const bool one_panel =
      ImGui::GetCurrentContext() != nullptr && ImGui::GetIO().DisplaySize.x > 0 &&
      ImGui::GetIO().DisplaySize.x <
          scaled(preferences_.presentation ? narrowest_to_present_both : narrowest_for_two_panels);
  const Arrangement wanted{session_->index(), one_panel, view_.camera.viewport, session_->player().offset()};
  if (!arranged_ || arranged_->step != wanted.step || arranged_->one_panel != one_panel) {
    const bool has_code = has_code_panel(*session_);
    Takeover takeover{.owner = this,
                      .transport = [this](TransportButton button) { press(button); },
                      .left_width = one_panel ? 370.0 : 320.0,
                      .right_width = session_->step().offers(course::Knob::check) ? 480.0 : 350.0};
    takeover.left = [this, below = has_code && one_panel] {
      // A teacher says the explanation aloud, and the code needs its room.
      draw_step_panel(*session_, check_, view_.palette(), below && preferences_.presentation);
      if (below) check_.draw_panel(*session_, view_.palette());
    };
    if (has_code && !one_panel) takeover.right = [this] { check_.draw_panel(*session_, view_.palette()); };
    takeover.bottom = [this] { draw_navigation(); };
    shell_.take_over(std::move(takeover));
  }
  view_.camera.y_down = session_->player().knob(course::Knob::y_down) != 0;
  if (arranged_ == wanted) return;
  arranged_ = wanted;
  view_.camera.frame(session_->view(), view_margin);
  view_.redraw();
}

void CourseFeature::update() {
  if (next_frame_) std::exchange(next_frame_, {})();
  if (!active() && !shell_.waits_beneath(this)) session_.reset();
  check_.follow(session_.get());
  if (!active()) return;
  arrange();
  const bool was_done = session_->done();
  const bool was_playing = session_->playing;
  session_->hold_arrows(arrows_held(shell_));
  session_->advance(was_playing_ ? ImGui::GetIO().DeltaTime : 0);  // idle time is not to be played
  was_playing_ = session_->playing;
  const bool hover_moved =
      session_->hover.settle(ImGui::IsAnyMouseDown() ? std::nullopt : view_.cursor, view_.camera);
  if (hover_moved || was_playing || was_done != session_->done()) view_.redraw();
}

void CourseFeature::report(StateReport& state) const {
  if (!active()) return;
  state["lesson"] = {{"name", session_->name()},
                     {"step", session_->index() + 1},
                     {"done", session_->done()},
                     {"why_wrong", session_->why_wrong()},
                     {"language", name_of(language_)}};
}

void CourseFeature::paint(render::DrawList& list) {
  if (!active()) return;
  LessonPainter painter = session_->painter();
  painter.set_own_answer(check_.own_answer(*session_));
  session_->hover.painted(painter.paint(list, session_->hover.lit()));
}

bool CourseFeature::pointer(const Pointer& pointer) {
  return active() && session_->pointer(pointer, view_.camera);
}

void CourseFeature::press(TransportButton button) {
  switch (button) {
    case TransportButton::restart: check_.start_over(*session_); break;
    case TransportButton::step: session_->step_clock(1); break;
    case TransportButton::play:
    case TransportButton::pause: session_->toggle_play(); break;
  }
}

std::optional<std::string> CourseFeature::neighbour(int direction) const {
  const auto here = std::find_if(course_.begin(), course_.end(),
                                 [this](const Entry& entry) { return entry.name == session_->name(); });
  const std::ptrdiff_t wanted = here - course_.begin() + direction;
  if (here == course_.end() || wanted < 0 || wanted >= std::ssize(course_)) return std::nullopt;
  return course_[static_cast<std::size_t>(wanted)].name;
}

void CourseFeature::turn(int direction) {
  const std::ptrdiff_t wanted = static_cast<std::ptrdiff_t>(session_->index()) + direction;
  check_.follow(nullptr);
  view_.redraw();
  if (wanted >= 0 && wanted < std::ssize(session_->lesson().steps)) {
    session_->go_to(static_cast<std::size_t>(wanted));
  } else if (const auto name = neighbour(direction)) {
    next_frame_ = [this, name, direction] {
      open(*name);
      session_->go_to(direction > 0 ? 0 : session_->lesson().steps.size() - 1);
    };
  }
}

void CourseFeature::draw_navigation() {
  const std::size_t count = session_->lesson().steps.size();
  const std::size_t index = session_->index();
  if (button(say("Back"), "Ctrl+Left", index > 0 || neighbour(-1))) turn(-1);
  // A long lesson shows only the steps near this one.
  const std::size_t buttons = std::min(count, most_step_buttons);
  const std::size_t first = std::min(index - std::min(index, most_step_buttons / 2), count - buttons);
  for (std::size_t step = first; step < first + buttons; ++step) {
    ImGui::SameLine(0, scaled(step == first ? 10 : 3));
    if (toggle_button(std::to_string(step + 1).c_str(), step == index))
      turn(static_cast<int>(step) - static_cast<int>(index));
    if (!session_->progress().done(step)) continue;
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, end.y - scaled(3)}, end,
                                              to_packed(view_.palette().good), scaled(1.5));
  }
  ImGui::SameLine(0, scaled(10));
  const bool last = index + 1 == count;
  const auto next_button = session_->done() ? primary_button : button;
  if (next_button(say(last ? "Next lesson" : "Next"), "Ctrl+Right", !last || neighbour(1))) turn(1);
  draw_exits();
}

void CourseFeature::draw_exits() {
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
    next_frame_ = [this, scene] { files_.open_scene(scene); };
  }
  ImGui::SameLine();
  if (button(leave)) next_frame_ = [this] { shell_.end_takeover(); };
  if (next_frame_) view_.redraw();
}

}  // namespace sat::ui::lessons
