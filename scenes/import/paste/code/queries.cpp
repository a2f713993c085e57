// A function that no table lists may still say what it takes: segmentHitsCircle(a, b, center, radius) names
// its shapes in the order of its arguments. The guess stands only if the arguments fit it.
#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/paste/code/values.hpp"
#include "scenes/import/paste/text/names.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

struct ShapeWord {
  Form form;
  std::string_view one;
  std::string_view two;
  std::vector<Slot> slots;
};

const std::vector<ShapeWord>& shape_words_of_queries() {
  static const std::vector<ShapeWord> words{
      {Form::segment,
       " segment seg line edge linecast ",
       " segments lines edges ",
       {Slot::first, Slot::second}},
      {Form::ray, " ray raycast ", " rays ", {Slot::first, Slot::toward}},
      {Form::circle, " circle ", " circles ", {Slot::center, Slot::radius}},
      {Form::point, " point pt ", "  ", {Slot::first}},
      {Form::box, " rect rec rectangle ", " rects recs rectangles ", {Slot::corner, Slot::size}},
      {Form::polygon, " triangle tri ", " triangles ", {Slot::vertex, Slot::vertex, Slot::vertex}},
      {Form::hull, " polygon poly box aabb shape ", "  ", {Slot::points}},  // never in loose numbers
  };
  return words;
}

std::vector<const ShapeWord*> shapes_named_by(std::string_view function) {
  std::vector<const ShapeWord*> shapes;
  std::string before;
  for (const std::string& word : words_in(function)) {
    if (before == "line" && word.starts_with("segment")) shapes.pop_back();
    for (const ShapeWord& shape : shape_words_of_queries())
      shapes.insert(shapes.end(), is_among(word, shape.two) ? 2 : is_among(word, shape.one) ? 1 : 0, &shape);
    before = word;
  }
  const auto is_polygon = [](const ShapeWord* shape) { return shape->form == Form::hull; };
  if (std::ranges::all_of(shapes, is_polygon) &&
      mentions(function, " contains contain inside within encloses "))
    shapes.push_back(&shape_words_of_queries()[3]);
  return shapes;
}

// Strikes off the shape that this argument is, if it is a whole one.
bool strike_off(std::vector<const ShapeWord*>& shapes, const Value& value) {
  const bool is_outline = value.list != nullptr && value.list->numbers.size() >= 6;
  if (value.object == nullptr && !is_outline) return false;
  const Form form = is_outline ? Form::polygon : value.object->form;
  auto found = std::ranges::find(shapes, form, &ShapeWord::form);
  if (found == shapes.end() && form != Form::pose)
    found = std::ranges::find(shapes, Form::hull, &ShapeWord::form);
  if (found != shapes.end()) shapes.erase(found);
  return true;
}

std::optional<Object> take_shape(const ShapeWord& shape, Arguments& arguments, const Report& report) {
  Object object{shape.form};
  object.echo = true;
  Arguments trial = arguments;
  for (const Slot slot : shape.slots)
    if (shape.form == Form::hull || !fill_slot(object, slot, trial, report)) return std::nullopt;
  arguments = std::move(trial);
  return object;
}

}  // namespace

std::vector<Object> guess_query(const Node& call, const Value& receiver, std::span<const Value> arguments,
                                const Report& report) {
  const std::string& callee = call.name.callee;
  std::vector<const ShapeWord*> shapes = shapes_named_by(callee.substr(owner_of(callee).size()));
  if (shapes.empty() && report.about_lines) shapes.push_back(shape_words_of_queries().data());
  const bool named_one = shapes.size() == 1 && shapes[0]->form != Form::point;
  std::vector<Value> loose;
  for (const Value& value : arguments)
    if (!strike_off(shapes, value)) loose.push_back(value);
  if (shapes.size() > 1) strike_off(shapes, receiver);
  if (named_one && !shapes.empty()) shapes.push_back(shapes[0]);  // lineIntersection(a, b, c, d)

  std::vector<Object> found;
  Arguments rest(loose);
  for (const ShapeWord* shape : shapes) {
    const bool has_area =
        shape->form != Form::segment && shape->form != Form::ray && shape->form != Form::point;
    const bool unknown = !rest.empty() && rest.front().kind == Value::Kind::unknown;
    if (std::optional<Object> object = take_shape(*shape, rest, report)) {
      found.push_back(std::move(*object));
    } else if (unknown && has_area) {
      rest.take();
    } else if (shape->form != Form::hull) {
      break;
    }
  }
  // What follows may be a tolerance or a place for the answer, but not more geometry.
  const bool more = !rest.empty() && (rest.front().kind == Value::Kind::point ||
                                      std::ranges::count(rest.rest(), Value::Kind::number, &Value::kind) > 1);
  if (more || found.empty()) return {};
  std::string reading;
  for (const Object& object : found) {
    const std::string_view noun = object.form == Form::box       ? "rectangle (x, y, width, height)"
                                  : object.form == Form::polygon ? "triangle"
                                                                 : name_of(object.form);
    reading += fmt::format("{}a {}", reading.empty() ? "" : " and ", noun);
  }
  if (reading != "a point")
    found[0].notes.emplace_back(call.line,
                                fmt::format("going by its name, {} is given {}", excerpt(callee), reading));
  return found;
}

}  // namespace sat::paste
