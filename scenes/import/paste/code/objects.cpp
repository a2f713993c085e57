#include "scenes/import/paste/code/objects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/paste/text/names.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

void attach(Object& shape, Object& pose) {
  pose.used = true;
  if (shape.poses.empty() || shape.poses.back() != &pose) shape.poses.push_back(&pose);
}

// What to tell of a constructor that many libraries have.
std::string_view commonest_reading(const Object& object) {
  if (object.form == Form::ray) return "a start and a direction";
  if (object.form != Form::box) return "";
  return object.anchor == Measures::Anchor::corner ? "x, y, width and height" : "a centre and a size";
}

bool has_geometry(const Value& value) {
  return value.kind == Value::Kind::number || value.kind == Value::Kind::point ||
         value.kind == Value::Kind::list;
}

// query::contact(pose, shape, pose, shape) and b2Collide(shape, pose, shape, pose), where a shape or a pose
// may be unknown.
void attach_neighbours(std::span<const Value> arguments) {
  const bool pose_first = arguments[0].is_pose();
  for (std::size_t i = 0; i + 1 < arguments.size(); ++i) {
    const Value& pose = arguments[pose_first ? i : i + 1];
    const Value& shape = arguments[pose_first ? i + 1 : i];
    if (pose.is_pose() && shape.is_shape() && shape.object->is_local_shape())
      attach(*shape.object, *pose.object);
  }
}

}  // namespace

void Objects::count_vertices(const Object& object) {
  // A list may be used again and again, so the size of the text does not bound this.
  vertices_ += 1 + object.vertices.size() + object.nodes.size() + object.notes.size();
  if (vertices_ > limits::pasted_tokens)
    report_.refuse(object.line, fmt::format("more vertices than the limit of {}", limits::pasted_tokens));
}

Object& Objects::add(Object object) {
  count_vertices(object);
  for (Object* part : object.parts) part->used = true;
  for (Object* pose : object.poses) pose->used = true;
  return all_.emplace_back(std::move(object));
}

bool Objects::fit(const Signature& signature, const Object& blank, std::span<const Value> arguments,
                  std::vector<Object>& made) const {
  Arguments rest(arguments);
  Object loose;  // takes the arguments that belong to no shape
  for (const Part& part : signature.parts) {
    Object& object = part.form == Form::none ? loose : made.emplace_back(blank);
    object.form = part.form;
    for (const Slot slot : part.slots)
      if (!fill_slot(object, slot, rest, report_)) return false;
  }
  if (!signature.open && std::ranges::any_of(rest.rest(), has_geometry)) return false;
  while (!rest.empty())
    if (rest.front().kind == Value::Kind::record || !fill_slot(loose, Slot::skip, rest, report_)) rest.take();
  made.back().excused.insert(made.back().excused.end(), loose.excused.begin(), loose.excused.end());
  // An argument that is not known is not the same as none. A record of options is read later.
  return !signature.parts[0].slots.empty() ||
         std::ranges::all_of(arguments, [](const Value& value) { return value.record != nullptr; });
}

Object* Objects::construct(const Constructor& constructor, std::string_view name, Node& call,
                           std::span<const Value> arguments) {
  const Library& library = *constructor.library;
  Object blank{Form::none, &library, std::string(name), call.order, call.line};
  blank.anchor = library.anchor;
  blank.echo = constructor.uses;
  blank.nodes = {&call};
  const auto first_labelled =
      std::ranges::find_if(arguments, [](const Value& v) { return !v.label().empty(); });
  const std::span<const Value> positional(arguments.begin(), first_labelled);
  for (const Signature& signature : constructor.signatures) {
    std::vector<Object> made;
    if (!fit(signature, blank, positional, made)) continue;
    for (Object& object : made) add(std::move(object));
    Object& last = all_.back();
    if (const std::string_view reading = commonest_reading(last); library.name.empty() && !reading.empty())
      last.notes.emplace_back(call.line,
                              fmt::format("the numbers of {} are read as {}", excerpt(name), reading));
    if (!constructor.uses) set_options(last, arguments);
    return &last;
  }
  // No looser reading may take the numbers by another convention.
  if (!library.name.empty() && !constructor.uses && !positional.empty()) call.taken = true;
  if (constructor.signatures[0].parts[0].form != Form::pose) return nullptr;
  blank.form = Form::pose;
  blank.notes = {{call.line, excerpt(name) + " has a value that is not known, so it is not applied"}};
  return &add(std::move(blank));
}

// Named arguments, and those in a record of options such as {angle: 0.5}.
void Objects::set_options(Object& object, std::span<const Value> values) {
  for (const Value& value : values) {
    if (!value.label().empty()) {
      set_member(object, value.label(), *value.node, {&value, 1});
    } else if (value.record != nullptr) {
      set_options(object, *value.record);
    }
  }
}

bool Objects::set_member(Object& object, std::string_view member, Node& node,
                         std::span<const Value> arguments) {
  const std::vector<Slot>* slots = find_member(object.library, member);
  if (slots == nullptr) return false;
  // A body keeps the shape that it was given, and the variable goes on to describe another.
  if (!object.poses.empty() && object.has(Object::Field::size) && (*slots)[0] != Slot::position) {
    add(object);
    object.poses.clear();
    object.order = node.order;
  }
  Arguments rest(arguments);
  const auto fills = [&](Slot slot) { return fill_slot(object, slot, rest, report_); };
  if (node.updates || !std::ranges::all_of(*slots, fills))
    object.notes.emplace_back(node.line, excerpt(member) + " is changed here in a way that is not applied");
  for (Object* part : object.parts) part->used = true;
  object.nodes.push_back(&node);
  return true;
}

// {shape: Circle(0, 0, 5), position: (3, 4)}
void Objects::place_record(Object& shape, const Node& group, std::span<const Value> fields) {
  Object pose{Form::pose, nullptr, "", group.order, group.line};
  for (const Value& field : fields) {
    const Role role = role_of(field.label());
    if (role == Role::position || role == Role::angle)
      set_member(pose, field.label(), *field.node, {&field, 1});
  }
  if (!pose.nodes.empty()) attach(shape, add(std::move(pose)));
}

bool Objects::join(const Node& group, const Value& receiver, std::span<const Value> arguments) {
  std::vector<Object*> shapes;
  std::vector<Object*> poses;
  const auto gather = [&](const Value& value) {
    if (value.is_pose()) poses.push_back(value.object);
    if (value.is_shape() && value.object->is_local_shape()) shapes.push_back(value.object);
  };
  gather(receiver);
  std::ranges::for_each(arguments, gather);
  if (std::ranges::count_if(arguments, &Value::is_shape) == 1 && poses.empty() &&
      !is_query(group.name.callee))
    place_record(*std::ranges::find_if(arguments, &Value::is_shape)->object, group, arguments);
  if (shapes.empty() || poses.empty()) return false;
  if (shapes.size() == poses.size()) {
    for (std::size_t i = 0; i < shapes.size(); ++i) attach(*shapes[i], *poses[i]);
  } else {
    attach_neighbours(arguments);
  }
  return true;
}

// An excerpt often leaves out the call that joins a shape to its pose.
void Objects::pair_leftovers() {
  std::vector<Object*> shapes;
  std::vector<Object*> poses;
  for (Object& object : all_) {
    if (object.used || (object.fields.empty() && object.vertices.empty())) continue;
    if (object.form == Form::pose) poses.push_back(&object);
    if (object.is_local_shape() && object.poses.empty() && !object.echo) shapes.push_back(&object);
  }
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (shapes.size() == poses.size()) {
      attach(*shapes[i], *poses[i]);
      poses[i]->notes.emplace_back(poses[i]->line,
                                   "no call joins the shapes to their places, so they are paired in order");
    } else if (!shapes.empty() || (poses[i]->library != nullptr && poses[i]->nodes.size() == 1)) {
      // Its numbers are then unused, and not a lone point.
      for (Node* node : poses[i]->nodes) node->taken = true;
    }
  }
}

void Objects::commit(Object& object) {
  for (Node* node : object.nodes) node->taken = true;
  for (const Origin origin : object.excused) report_.ledger.excuse(origin);
  for (const Origin origin : object.missed) report_.ledger.mark_geometric(origin);
  for (const auto& [line, note] : object.notes) report_.note(line, note);
  object.nodes.clear();
  object.notes.clear();
}

std::vector<Body> Objects::finish() {
  pair_leftovers();
  std::vector<Body> bodies;
  const auto commit_with_parts = [this](Object& object) {
    commit(object);
    for (Object* part : object.parts) commit(*part);
  };
  for (Object& object : all_) {
    const std::optional<Body> body =
        object.used && object.poses.empty() ? std::nullopt : body_of(object, report_);
    if (!body) continue;
    commit_with_parts(object);
    if (object.poses.empty()) bodies.push_back(*body);
    for (Object* pose : object.poses) {
      count_vertices(object);
      commit_with_parts(*pose);
      Body& placed = bodies.emplace_back(*body);
      const Transform frame{pose->get(Object::Field::position), pose->get(Object::Field::angle).x};
      placed.placement.position = frame.pose().apply(placed.placement.position);
      placed.placement.angle += frame.angle;
      placed.echo = pose != object.poses[0];
      for (const auto& [field, given] : pose->fields)
        placed.sources.insert(placed.sources.end(), given.origins.begin(), given.origins.end());
    }
  }
  for (const Body& body : bodies)
    for (const Origin origin : body.sources) report_.ledger.spend(origin);
  return bodies;
}

}  // namespace sat::paste
