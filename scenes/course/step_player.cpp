#include "scenes/course/step_player.hpp"

#include <cmath>

#include "core/dynamics/body_pair.hpp"
#include "core/faults/catalogue.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/narrow/separation.hpp"
#include "scenes/course/readings.hpp"

namespace sat::course {
namespace {

constexpr double radians_a_degree = pi / 180;

std::size_t subject_index(const Scene& scene) { return scene.bodies.size() > 1 ? 1 : 0; }

// The values that leave the scene as its author wrote it.
KnobValues knobs_of_scene(const Scene& scene, const Step& step) {
  const BodyDef& subject = scene.bodies[subject_index(scene)];
  const Settings& settings = scene.settings;
  return {{Knob::x, subject.position.x},
          {Knob::y, subject.position.y},
          {Knob::angle, subject.angle / radians_a_degree},
          {Knob::stretch, subject.scale.x},
          {Knob::speed, length(subject.velocity)},
          {Knob::offset, step.offers(Knob::offset) ? 1 : 0},
          {Knob::y_down, scene.y_axis == YAxis::down},
          {Knob::epsilon, settings.epsilon},
          {Knob::broad_phase, static_cast<double>(settings.broad_phase.kind)},
          {Knob::cell_size, settings.broad_phase.cell_size.value_or(0)},
          {Knob::substeps, settings.substeps},
          {Knob::solver_iterations, settings.solver_iterations},
          {Knob::ccd, settings.ccd},
          {Knob::sleep, settings.sleep},
          {Knob::bug, step.bug.has_value()}};
}

void reverse_polygons(BodyDef& body) {
  for (ShapeDef& shape : body.shapes)
    if (Polygon* polygon = filled_outline(shape.shape))
      std::reverse(polygon->vertices.begin(), polygon->vertices.end());
}

}  // namespace

Segment first_edge(const PlacedShape& shape) {
  Shape placed = transformed(shape.shape, shape.transform);
  const std::vector<Vec2*> points = points_of(placed);
  return {*points.at(0), *points[1 % points.size()]};
}

Convex stored_in_floats(const TracedPiece& piece) {
  Ring rounded = piece.vertices;
  for (Vec2& vertex : rounded) vertex = Vec2(Vec2f(vertex));
  return make_convex(convex_hull(rounded), piece.radius);
}

StepPlayer::StepPlayer(const Lesson& lesson, std::size_t step)
    : step_(&lesson.steps.at(step)), scene_(&lesson.scenes.at(step_->scene)) {
  for (const KnobValues& values : {knobs_of_scene(*scene_, *step_), step_->start})
    for (const auto& [knob, value] : values) start_[static_cast<std::size_t>(knob)] = value;
  restart();
}

void StepPlayer::restart() {
  knobs_ = start_;
  keys_.clear();
  held_ = {};
  build_world();
  run_to_knob();
}

void StepPlayer::set(const KnobValues& values) {
  bool rebuild = false;
  for (const auto& [knob, value] : values) {
    const KnobInfo& info = info_of(knob);
    knobs_[static_cast<std::size_t>(knob)] =
        std::clamp(value, info.low, knob == Knob::steps ? step_->duration : info.high);
    if (!changes_scene(knob) && knob != Knob::keys) continue;
    rebuild = true;
    keys_ = knob == Knob::keys && value != 0 ? step_->keys : std::vector<mover::Controls>{};
    knobs_[static_cast<std::size_t>(Knob::steps)] = 0;
  }
  if (rebuild || knob(Knob::steps) < static_cast<double>(world_.step_count())) build_world();
  if (rebuild || values.contains(Knob::steps)) run_to_knob();
  // A walk that has ended stays at its end, however the shapes then change its length.
  if (walk_ended()) knobs_[static_cast<std::size_t>(Knob::walk)] = info_of(Knob::walk).high;
}

void StepPlayer::solve() {
  KnobValues values = step_->solution;
  values.erase(Knob::check);
  restart();
  set(values);
}

void StepPlayer::hold(const mover::Controls& controls) {
  keys_.resize(world_.step_count());
  held_ = controls;
}

bool StepPlayer::goal_met() const { return holds(step_->goal); }

const Text* StepPlayer::why_wrong() const {
  const auto found =
      std::ranges::find_if(step_->wrong, [this](const WrongAnswer& wrong) { return holds(wrong.when); });
  return found == step_->wrong.end() || goal_met() ? nullptr : &found->why;
}

std::optional<LessonCast> StepPlayer::cast() const {
  return cast_subject(world_, subject(), arrow(), knob(Knob::bug) != 0 ? step_->bug : std::nullopt);
}

bool StepPlayer::holds(const std::vector<Requirement>& requirements) const {
  return std::ranges::all_of(requirements, [this](const Requirement& requirement) {
    const double value = requirement.reading->value(*this);
    return value >= requirement.low && value <= requirement.high;
  });
}

void StepPlayer::build_world() {
  const auto on = [this](Knob which) { return knob(which) != 0; };
  Scene scene = *scene_;
  BodyDef& subject = scene.bodies[subject_index(scene)];
  subject.position = {knob(Knob::x), knob(Knob::y)};
  subject.angle = knob(Knob::angle) * radians_a_degree;
  subject.scale.x = knob(Knob::stretch);
  subject.velocity = unit_or(subject.velocity, {1, 0}) * knob(Knob::speed);
  if (on(Knob::reversed)) reverse_polygons(subject);
  for (BodyDef& body : scene.bodies) body.position += offset();

  Settings& settings = scene.settings;
  settings.epsilon = knob(Knob::epsilon);
  settings.broad_phase.kind = static_cast<BroadPhaseKind>(static_cast<int>(knob(Knob::broad_phase)));
  if (on(Knob::cell_size)) settings.broad_phase.cell_size = knob(Knob::cell_size);
  settings.substeps = static_cast<int>(knob(Knob::substeps));
  settings.solver_iterations = static_cast<int>(knob(Knob::solver_iterations));
  settings.ccd = on(Knob::ccd);
  settings.sleep = on(Knob::sleep);
  if (on(Knob::bug)) faults::switch_on(settings, step_->bug);
  settings.threads = 1;
  trail_ = {subject.transform()};
  walk_record_ = {};
  world_ = World(settings, std::move(scene.bodies));
}

void StepPlayer::run_to_knob() {
  while (static_cast<double>(world_.step_count()) < knob(Knob::steps)) {
    if (keys_.size() == world_.step_count()) keys_.push_back(held_);
    const mover::Controls keys = keys_[world_.step_count()];
    if (keys != world_.controls()) world_.set_controls(keys);
    world_.step();
    if (const CharacterState* move = world_.character_state(subject())) walk_record_.note(*move, keys);
    const BodyState state = world_.state(subject());
    trail_.push_back({state.pose.position, state.angle, trail_.front().scale});
  }
  world_.detect();
  trace_pair_now();
}

void StepPlayer::trace_pair_now() {
  pair_.reset();
  walk_.reset();
  const auto shapes = deciding_shapes(world_.describe(world_.bodies().front()), world_.describe(subject()));
  if (!shapes) return;
  const double epsilon = world_.settings().epsilon;
  pair_ = {shapes->a, shapes->b, trace_pair(shapes->a, shapes->b, {.epsilon = epsilon}),
           test_pair(shapes->a, shapes->b,
                     {.epsilon = epsilon, .overrides = world_.settings().overrides->pair_test}),
           test_pair(shapes->a, shapes->b, {.precision = Precision::single, .epsilon = epsilon})};
  pair_->stored_colliding =
      separation_of(stored_in_floats(pair_->trace.a).view(), {}, stored_in_floats(pair_->trace.b).view(), {})
          .gap <= epsilon;
  if (step_->listing) walk_ = walk::walk_of(*step_->listing, pair_->trace);
}

BodyId StepPlayer::subject() const { return world_.bodies()[subject_index(*scene_)]; }

Scene StepPlayer::scene() const {
  Scene scene{scene_->name, knob(Knob::y_down) != 0 ? YAxis::down : YAxis::up, world_.settings(), {}};
  scene.settings.threads = scene_->settings.threads;
  for (const BodyId id : world_.bodies()) scene.bodies.push_back(world_.describe(id));
  // Shapes that stood still in the lesson should not fall away in the sandbox.
  if (!step_->offers(Knob::steps)) {
    scene.settings.gravity = {};
    scene.settings.detect_only = true;
  }
  return scene;
}

Vec2 StepPlayer::axis() const {
  const Rotation turn = Rotation::from_angle(knob(Knob::axis) * radians_a_degree);
  // Exact at right angles, where a learner expects a plain 0.
  const auto tidy = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  return {tidy(turn.cos), tidy(turn.sin)};
}

std::size_t StepPlayer::walk_frame() const {
  return walk_ ? std::min(static_cast<std::size_t>(knob(Knob::walk)), walk_->frames.size() - 1) : 0;
}

bool StepPlayer::walk_ended() const {
  return walk_ && knob(Knob::walk) > 0 && walk_frame() + 1 == walk_->frames.size();
}

std::vector<walk::CodeLine> StepPlayer::code() const {
  if (walk_) return walk_->lines_at(walk_frame());
  std::vector<walk::CodeLine> lines;
  for (const WatchedLine& watched : step_->code) {
    walk::CodeLine& line = lines.emplace_back(walk::CodeLine{watched.text, "", {}});
    for (const Reading* reading : watched.readings) {
      line.value += (line.value.empty() ? "" : ", ") + reading->text(*this);
      line.spot.part = reading->part;
    }
  }
  return lines;
}

}  // namespace sat::course
