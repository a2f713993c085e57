#include "scenes/builtin/fault_assets.hpp"

#include <fmt/format.h>

#include "assets/assets.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/formats/scene/read.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/json/json.hpp"

namespace sat {
namespace {

std::string asset_path_of(Fault fault) { return fmt::format("faults/{}.json", name_of(fault)); }

WitnessCast read_witness_cast(const json::Value& value) {
  json::Object object = value.object();
  WitnessCast cast{{object.at("from").point(), object.at("to").point()}};
  if (const auto shape = object.find("shape")) cast.swept = read_shape(*shape);
  return cast;
}

FaultEntry read_fault_entry(Fault fault) {
  const std::string path = asset_path_of(fault);
  const json::Document document(asset(path), path);
  json::Object object = document.root().object();
  FaultEntry entry{fault, object.at("mistake").string(), object.at("symptom").string(),
                   object.at("cause").string()};
  for (const json::Value line : object.at("fix").items())
    entry.fix += (entry.fix.empty() ? "" : "\n") + line.string();
  for (const json::Value layer : object.at("layers").items()) entry.layers.push_back(layer.string());
  if (const auto cast = object.find("cast")) entry.cast = read_witness_cast(*cast);
  if (const auto value = object.find("walk")) {
    json::Object walk = value->object();
    const auto task = walk.find("task");
    entry.walk = {walk.at("start").point(), task ? task->string() : entry.symptom};
  }
  return entry;
}

Scene as_witness_of(Fault fault, Scene scene) {
  scene.name = fmt::format("{}{}", witness_prefix, name_of(fault));
  faults::switch_on(scene.settings, fault);
  return scene;
}

Symptom read_symptom(const json::Value& value) {
  json::Object object = value.object();
  Symptom symptom{object.at("title").string()};
  for (const json::Value layer : object.at("layers").items()) symptom.layers.push_back(layer.string());
  for (const json::Value item : object.at("suspects").items()) {
    json::Object suspect = item.object();
    symptom.suspects.push_back({suspect.at("fault").choice<Fault>(), suspect.at("tell").string()});
  }
  return symptom;
}

}  // namespace

Query WitnessCast::query_at(PlacedShape target) const {
  if (!swept) return Query::ray(path.a, path.b - path.a, std::move(target));
  return {{*swept, {path.a}}, std::move(target), QueryForm::sweep, path.b - path.a};
}

const FaultEntry& fault_entry(Fault fault) {
  static const auto entries = [] {
    std::vector<FaultEntry> all;
    for (const Fault each : faults::all()) all.push_back(read_fault_entry(each));
    return all;
  }();
  return entries[static_cast<std::size_t>(fault)];
}

Scene witness_scene(Fault fault) {
  const std::string path = asset_path_of(fault);
  const json::Document document(asset(path), path);
  const std::optional<json::Value> witness = document.root().object().find("witness");
  return witness ? as_witness_of(fault, read_scene(*witness)) : walk_scene(fault);
}

Scene walk_scene(Fault fault) {
  Scene scene = make_builtin_scene(platformer_scene_name);
  scene.bodies.front().position = fault_entry(fault).walk.value().start;
  return as_witness_of(fault, std::move(scene));
}

std::optional<Scene> witness_scene_named(std::string_view name) {
  if (!name.starts_with(witness_prefix)) return std::nullopt;
  const auto fault = from_name<Fault>(name.substr(witness_prefix.size()));
  if (!fault) return std::nullopt;
  return witness_scene(*fault);
}

const std::vector<Symptom>& symptoms() {
  static const auto all = [] {
    const std::string path = "faults/symptoms.json";
    const json::Document document(asset(path), path);
    std::vector<Symptom> list;
    for (const json::Value item : document.root().items()) list.push_back(read_symptom(item));
    return list;
  }();
  return all;
}

}  // namespace sat
