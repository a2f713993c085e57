#include "scenes/course/lesson_file.hpp"

#include <fmt/format.h>

#include "core/broad/broad_phase_kind.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/course/course.hpp"
#include "scenes/course/readings.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/text.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat::course {
namespace {

// A step is rebuilt and rerun on the window's thread whenever a control moves.
constexpr std::size_t most_lesson_bytes = 4 * limits::mebibyte;
constexpr std::size_t most_lesson_bodies = 1000;
constexpr std::size_t most_lesson_steps = 100;
constexpr int longest_run = 3600;

Text read_text(const json::Value& value) {
  if (value.is(json::Kind::string)) return {value.string(), ""};
  if (!value.is(json::Kind::object)) value.expected(R"(a text, or {"en": text, "zh": text})");
  json::Object object = value.object();
  Text text;
  if (const auto chinese = object.find("zh")) text.chinese = chinese->string();
  // A lesson may be written in Chinese alone.
  text.english = !text.chinese.empty() && !object.has("en") ? text.chinese : object.at("en").string();
  object.warn_of_unknown_keys();
  return text;
}

template <class Enum>
std::vector<Enum> read_names(const std::optional<json::Value>& list) {
  std::vector<Enum> values;
  if (list)
    for (const json::Value item : list->items()) values.push_back(item.choice<Enum>());
  return values;
}

const Reading& reading_named(std::string_view name, const json::Value& place) {
  const Reading* reading = find_reading(name);
  if (reading == nullptr)
    place.fail(fmt::format("{} is no reading; docs/lessons.md lists them", excerpt(name)));
  return *reading;
}

double read_knob_value(Knob knob, const json::Value& value, const Step& step) {
  const KnobInfo& info = info_of(knob);
  if (info.kind == KnobInfo::Kind::toggle || knob == Knob::check || knob == Knob::keys)
    return value.boolean() ? 1 : 0;
  if (info.kind == KnobInfo::Kind::broad_phase) return static_cast<double>(value.choice<BroadPhaseKind>());
  if (knob == Knob::choice) return static_cast<double>(value.integer(1, std::ssize(step.choices)));
  const double high = knob == Knob::steps ? step.duration : info.high;
  if (info.kind == KnobInfo::Kind::special && value.is(json::Kind::string)) {
    if (value.string() != "end") value.expected(R"(a number, or "end")");
    return high;
  }
  if (info.kind == KnobInfo::Kind::count || info.kind == KnobInfo::Kind::special)
    return static_cast<double>(
        value.integer(static_cast<std::int64_t>(info.low), static_cast<std::int64_t>(high)));
  return value.number(info.low, high);
}

KnobValues read_knob_values(const json::Value& value, const Step& step, bool only_controls) {
  KnobValues values;
  const json::Object object = value.object();
  for (const json::Object::Member& member : object.members()) {
    const auto knob = from_name<Knob>(member.key);
    if (!knob)
      member.value.fail(fmt::format("{} is no control; docs/lessons.md lists them", excerpt(member.key)));
    if (only_controls && !step.offers(*knob))
      member.value.fail(
          fmt::format(R"(the learner cannot change {}: it is not in "controls")", excerpt(member.key)));
    values[*knob] = read_knob_value(*knob, member.value, step);
  }
  return values;
}

Requirement read_requirement(const json::Object::Member& member) {
  Requirement requirement{&reading_named(member.key, member.value)};
  const json::Value& value = member.value;
  if (!value.is(json::Kind::object)) {
    if (value.is(json::Kind::boolean))
      requirement.low = value.boolean() ? 1 : 0;
    else if (member.key == name_of(Knob::broad_phase))
      requirement.low = static_cast<double>(value.choice<BroadPhaseKind>());
    else
      requirement.low = value.number();
    requirement.high = requirement.low;
    return requirement;
  }
  json::Object range = value.object();
  if (const auto low = range.find("min")) requirement.low = low->number();
  if (const auto high = range.find("max")) requirement.high = high->number();
  range.refuse_unknown_keys();
  if (range.members().empty()) value.expected(R"("min", "max" or both)");
  if (requirement.low > requirement.high) value.fail(R"("min" is above "max", so the task can never be met)");
  return requirement;
}

std::vector<Requirement> read_requirements(const json::Value& value) {
  const json::Object object = value.object();
  if (object.members().empty()) value.expected("at least one reading, and the value that it must have");
  std::vector<Requirement> requirements(object.members().size());
  std::ranges::transform(object.members(), requirements.begin(), read_requirement);
  return requirements;
}

WrongAnswer read_wrong_answer(const json::Value& value) {
  json::Object object = value.object();
  WrongAnswer wrong{read_requirements(object.at("when")), read_text(object.at("why"))};
  object.warn_of_unknown_keys();
  return wrong;
}

std::vector<mover::Controls> read_keys(const json::Value& value, int duration) {
  static constexpr Names<6> names{"none", "left", "right", "up", "left up", "right up"};
  const std::array<mover::Controls, 6> controls{
      {{}, {{-1, 0}}, {{1, 0}}, {{}, true}, {{-1, 0}, true}, {{1, 0}, true}}};
  std::vector<mover::Controls> keys;
  for (const json::Value held : value.items()) {
    const std::vector<json::Value> parts = held.items().to_vector();
    if (parts.size() != 2) held.expected(R"(keys and a number of steps, such as ["right up", 20])");
    keys.insert(keys.end(), static_cast<std::size_t>(parts[1].integer(1, duration)),
                controls[parts[0].index_among(names)]);
    if (std::ssize(keys) > duration)
      held.fail(fmt::format("these keys last longer than the run's {} steps", duration));
  }
  return keys;
}

void read_code(const json::Value& value, Step& step) {
  if (value.is(json::Kind::string)) {
    step.listing = value.choice<walk::Listing>();
    return;
  }
  for (const json::Value line : value.items()) {
    if (line.is(json::Kind::string)) {
      step.code.push_back({line.string(), {}});
      continue;
    }
    const std::vector<json::Value> parts = line.items().to_vector();
    if (parts.empty()) line.expected("a line of code, then the readings to show beside it");
    WatchedLine& watched = step.code.emplace_back(WatchedLine{parts.front().string(), {}});
    for (const json::Value& name : std::span(parts).subspan(1))
      watched.readings.push_back(&reading_named(name.string(), name));
  }
}

Aabb read_view(const json::Value& value) {
  const std::vector<json::Value> numbers = value.items().to_vector();
  if (numbers.size() != 4) value.expected("[min x, min y, max x, max y]");
  const Aabb view{{numbers[0].coordinate(), numbers[1].coordinate()},
                  {numbers[2].coordinate(), numbers[3].coordinate()}};
  if (view.min.x >= view.max.x || view.min.y >= view.max.y)
    value.fail("each minimum must be below its maximum");
  return view;
}

class LessonReader {
 public:
  explicit LessonReader(std::span<const std::string_view> layer_names) : layer_names_(layer_names) {}

  Lesson read(const json::Value& value) {
    json::Object root = value.object();
    const json::Value format = root.at("satscope_lesson");
    if (const std::int64_t version = format.integer(1); version > lesson_format)
      format.fail(fmt::format("this lesson is in format {}, and this satscope reads up to {}: update it",
                              version, lesson_format));
    lesson_.title = read_text(root.at("title"));
    if (const auto scenes = root.find("scenes")) {
      const json::Object named = scenes->object();
      for (const json::Object::Member& member : named.members())
        scene_names_[std::string(member.key)] = add_scene(member.value);
    }
    const json::Value steps = root.at("steps");
    if (const std::size_t count = steps.items().size(); count == 0 || count > most_lesson_steps)
      steps.fail(fmt::format("a lesson has from 1 to {} steps", most_lesson_steps));
    for (const json::Value step : steps.items()) lesson_.steps.push_back(read_step(step));
    root.warn_of_unknown_keys();
    return std::move(lesson_);
  }

 private:
  std::size_t add_scene(const json::Value& value) {
    Scene scene = read_scene(value);
    if (scene.bodies.empty() || scene.bodies.size() > most_lesson_bodies)
      value.fail(fmt::format("a lesson's scene has from 1 to {} bodies", most_lesson_bodies));
    lesson_.scenes.push_back(std::move(scene));
    return lesson_.scenes.size() - 1;
  }

  std::size_t scene_of(const json::Value& value) {
    if (!value.is(json::Kind::string)) return add_scene(value);
    const auto found = scene_names_.find(value.string());
    if (found == scene_names_.end())
      value.fail(fmt::format(R"("scenes" has none named {})", excerpt(value.string())));
    return found->second;
  }

  void read_picture(json::Object& object, Step& step) {
    step.scene = scene_of(object.at("scene"));
    if (const auto view = object.find("view")) step.view = read_view(*view);
    if (const auto bug = object.find("bug")) step.bug = bug->choice<Fault>();
    step.show = read_names<Exhibit>(object.find("show"));
    step.reveal = read_names<Exhibit>(object.find("reveal"));
    if (const auto code = object.find("code")) read_code(*code, step);
    if (const auto layers = object.find("layers"))
      for (const json::Value layer : layers->items())
        step.layers.emplace_back(layer_names_.empty()
                                     ? layer.string()
                                     : std::string(layer_names_[layer.index_among(layer_names_)]));
  }

  static void read_task(json::Object& object, Step& step) {
    step.controls = read_names<Knob>(object.find("controls"));
    if (step.offers(Knob::walk) && !step.listing)
      object.at("controls").fail(R"("walk" needs "code" to be "sat", "clip" or "gjk")");
    if (step.offers(Knob::bug) && !step.bug)
      object.at("controls").fail(R"(the control "bug" needs the step to name its "bug")");
    if (const auto choices = object.find("choices")) {
      for (const json::Value choice : choices->items()) step.choices.push_back(read_text(choice));
      if (step.choices.size() < 2 || static_cast<double>(step.choices.size()) > info_of(Knob::choice).high)
        choices->fail(fmt::format("a question has from 2 to {} choices", info_of(Knob::choice).high));
      step.controls.push_back(Knob::choice);
    }
    if (step.offers(Knob::keys)) step.duration = longest_run;
    if (const auto duration = object.find("duration"))
      step.duration = static_cast<int>(duration->integer(1, longest_run));
    if (step.offers(Knob::keys)) {
      step.keys = read_keys(object.at("keys"), step.duration);
      if (!step.offers(Knob::steps)) step.controls.push_back(Knob::steps);
    }
    if (const auto start = object.find("start")) step.start = read_knob_values(*start, step, false);
    step.goal = read_requirements(object.at("goal"));
    if (const auto wrong = object.find("wrong"))
      for (const json::Value item : wrong->items()) step.wrong.push_back(read_wrong_answer(item));
    step.solution = read_knob_values(object.at("solution"), step, true);
  }

  Step read_step(const json::Value& value) {
    json::Object object = value.object();
    Step step;
    step.text = read_text(object.at("text"));
    step.task = read_text(object.at("task"));
    if (const auto hint = object.find("hint")) step.hint = read_text(*hint);
    if (const auto done = object.find("done")) step.done = read_text(*done);
    read_picture(object, step);
    read_task(object, step);
    object.warn_of_unknown_keys();
    return step;
  }

  std::span<const std::string_view> layer_names_;
  std::map<std::string, std::size_t> scene_names_;
  Lesson lesson_;
};

}  // namespace

Lesson read_lesson(std::string_view text, const std::string& file, Warnings& warnings,
                   std::span<const std::string_view> layer_names) {
  WarningLog log(warnings);
  const json::Document document(text, file, &log);
  return LessonReader(layer_names).read(document.root());
}

std::string lesson_text(const std::string& name_or_path) {
  if (const auto source = lesson_source(name_or_path)) return std::string(*source);
  if (name_or_path == "-" || path_exists(name_or_path))
    return decode_text(read_file(name_or_path, most_lesson_bytes), display_name(name_or_path));
  std::string names;
  for (const std::string& name : lesson_names()) names += (names.empty() ? "" : ", ") + name;
  throw InputError(name_or_path, "", "is neither a file nor a lesson. The lessons are " + names);
}

}  // namespace sat::course
