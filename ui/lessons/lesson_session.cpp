#include "ui/lessons/lesson_session.hpp"

#include <cmath>
#include <utility>

#include "ui/parts/axis_snap.hpp"

namespace sat::ui::lessons {
namespace {

constexpr double seconds_a_line = 0.45;  // time to see what a line of pseudocode did
// How near a press must be. Generous, since there is nothing else to hit.
constexpr double dial_reach_pixels = 18;
constexpr double body_reach_pixels = 12;
constexpr double snap_pixels = 5;

}  // namespace

LessonSession::LessonSession(std::string name, course::Lesson lesson,
                             std::map<std::string, std::string>& store)
    : name_(std::move(name)), lesson_(std::move(lesson)), progress_(store, name_) {
  go_to(progress_.first_undone(lesson_.steps.size()) % lesson_.steps.size());
}

void LessonSession::go_to(std::size_t index) {
  player_ = course::StepPlayer(lesson_, index);
  index_ = index;
  done_ = revealed_ = solution_shown_ = hint_shown = playing = false;
  check_shortfall = {};
  tapped_arrows_ = {};
  held_ = Held::nothing;
  hover = {};
  const LessonPainter start(*player_, false, language);
  const Aabb view = start.view();
  view_ = {view.min - player_->offset(), view.max - player_->offset()};
  difference_origin_ = start.difference_origin();
}

LessonPainter LessonSession::painter() const {
  LessonPainter painter(*player_, revealed_, language);
  painter.set_difference_origin(difference_origin_);
  return painter;
}

Aabb LessonSession::view() const { return {view_.min + player_->offset(), view_.max + player_->offset()}; }

std::string LessonSession::why_wrong() const {
  if (done_ || held_ == Held::arrow) return "";
  if (const course::Text* why = player_->why_wrong()) return why->in(language);
  if (player_->knob(course::Knob::choice) != 0 && !player_->goal_met())
    return course::translated("Not that one. Look again.", language);
  return std::string(course::translated(check_shortfall, language));
}

void LessonSession::press_arrow(const mover::Controls& arrow) {
  if (!step().offers(course::Knob::keys)) return;
  tapped_arrows_ = {arrow.jump ? tapped_arrows_.walk : arrow.walk, arrow.jump || tapped_arrows_.jump};
  if (!playing) toggle_play();
}

void LessonSession::show_solution() {
  playing = false;
  solution_shown_ = true;
  player_->solve();
}

std::optional<course::Knob> LessonSession::clock() const {
  if (step().offers(course::Knob::walk) && player_->walk()) return course::Knob::walk;
  if (step().offers(course::Knob::steps)) return course::Knob::steps;
  return std::nullopt;
}

double LessonSession::clock_now() const {
  return clock() == course::Knob::walk ? static_cast<double>(player_->walk_frame())
                                       : player_->knob(course::Knob::steps);
}

double LessonSession::clock_end() const {
  return clock() == course::Knob::walk ? static_cast<double>(player_->walk()->frames.size() - 1)
                                       : step().duration;
}

void LessonSession::toggle_play() {
  if (!clock()) return;
  playing = !playing;
  playback_.restart();
  if (playing && clock_now() >= clock_end()) player_->set(*clock(), 0);
}

void LessonSession::step_clock(int steps) {
  if (step().offers(course::Knob::keys) && steps > 0) {
    const mover::Controls tapped = std::exchange(tapped_arrows_, {});
    player_->hold(
        {held_arrows_.walk == Vec2{} ? tapped.walk : held_arrows_.walk, held_arrows_.jump || tapped.jump});
  }
  if (clock()) player_->set(*clock(), std::clamp(clock_now() + steps, 0.0, clock_end()));
}

void LessonSession::advance(double seconds) {
  if (playing) {
    const double period = clock() == course::Knob::walk ? seconds_a_line : player_->world().settings().dt;
    const auto ticks = static_cast<double>(playback_.tick(seconds, period));
    if (ticks > 0) step_clock(static_cast<int>(std::min(ticks, clock_end())));
    playing = clock() && clock_now() < clock_end();
  }
  // An arrow counts when it is let go, or waving it about would find the answer.
  done_ = (done_ || held_ != Held::arrow) && player_->goal_met();
  if (done_ && !std::exchange(revealed_, true) && !solution_shown_) progress_.mark_done(index_);
}

LessonSession::Held LessonSession::grab(Vec2 at, const render::Camera& camera) const {
  const auto dial = painter().dial(camera);
  if (dial && length(at - dial->handle(player_->axis())) <= camera.units(dial_reach_pixels))
    return Held::dial;
  if (step().offers(course::Knob::arrow_x) || step().offers(course::Knob::arrow_y)) return Held::arrow;
  if (step().offers(course::Knob::x) || step().offers(course::Knob::y)) {
    const std::vector<BodyId> under = player_->world().query_point(at, camera.units(body_reach_pixels));
    if (std::find(under.begin(), under.end(), player_->subject()) != under.end()) return Held::subject;
  }
  return dial ? Held::dial : Held::nothing;
}

void LessonSession::drag_to(course::Knob x, course::Knob y, Vec2 value) {
  course::KnobValues values;
  if (step().offers(x)) values[x] = value.x;
  if (step().offers(y)) values[y] = value.y;
  player_->set(values);
}

bool LessonSession::twist(const Twist& twist) {
  if (!step().offers(course::Knob::angle)) return false;
  player_->set(course::Knob::angle,
               std::remainder(player_->knob(course::Knob::angle) + twist.radians * 180 / pi, 360));
  return true;
}

bool LessonSession::pointer(const Pointer& pointer, const render::Camera& camera) {
  if (pointer.phase == Pointer::Phase::press) {
    held_ = grab(pointer.at, camera);
    hold_offset_ = Vec2{player_->knob(course::Knob::x), player_->knob(course::Knob::y)} - pointer.at;
  }
  const Held held = held_;
  if (pointer.phase == Pointer::Phase::release) held_ = Held::nothing;
  if (const auto dial = painter().dial(camera); dial && held == Held::dial)
    player_->set(course::Knob::axis, std::fmod(dial->angle_at(pointer.at) * 180 / pi + 360, 360));
  if (held == Held::arrow)
    drag_to(course::Knob::arrow_x, course::Knob::arrow_y,
            snapped_to_axes(pointer.at - painter().arrow_tail(), {}, camera.units(snap_pixels)));
  if (held == Held::subject) drag_to(course::Knob::x, course::Knob::y, pointer.at + hold_offset_);
  return held != Held::nothing;
}

}  // namespace sat::ui::lessons
