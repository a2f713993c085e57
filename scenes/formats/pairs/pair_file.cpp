#include "scenes/formats/pairs/pair_file.hpp"

#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/to_json.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

ExpectedAnswer read_expected(const json::Value& value) {
  json::Object object = value.object();
  ExpectedAnswer expected;
  if (const auto part = object.find("colliding")) expected.colliding = part->boolean();
  if (const auto part = object.find("normal")) expected.normal = part->point();
  if (const auto part = object.find("depth")) expected.depth = part->number();
  if (const auto part = object.find("distance")) expected.distance = part->number();
  if (object.has("toi")) expected.toi.emplace();
  if (const auto part = object.find("toi")) expected.toi->emplace(part->number(0, 1));
  return expected;
}

PairCase read_pair_case(const json::Value& value) {
  json::Object line = value.object();
  PairCase pair = read_query(line);
  if (const auto id = line.find("id")) pair.id = id->is(json::Kind::string) ? id->string() : id->source();
  if (const auto note = line.find("note")) pair.note = note->string();
  if (const auto expect = line.find("expect")) pair.expect = read_expected(*expect);
  if (const auto fault = line.find("fault")) pair.fault = fault->choice<Fault>();
  if (const auto got = line.find("got")) {
    json::Object object = got->object();
    pair.got = Claim{object.at("colliding").boolean()};
    read_claimed_numbers(object, *pair.got);
    if (object.has("depth") && !pair.got->depth) pair.got->depth = std::nan("");
  }
  return pair;
}

json::Tree json_of_motion(const Motion& motion) {
  json::Tree out = json::Tree::object();
  if (motion.translation != Vec2{}) out["translation"] = json::point(motion.translation);
  if (motion.rotation != 0) out["rotation"] = motion.rotation;
  if (motion.pivot) out["pivot"] = json::point(*motion.pivot);
  return out;
}

json::Tree json_of_expected(const ExpectedAnswer& expected) {
  json::Tree out = json::Tree::object();
  if (expected.colliding) out["colliding"] = *expected.colliding;
  if (expected.normal) out["normal"] = json::point(*expected.normal);
  if (expected.depth) out["depth"] = *expected.depth;
  if (expected.distance) out["distance"] = *expected.distance;
  if (expected.toi) out["toi"] = json::or_null(*expected.toi);
  return out;
}

}  // namespace

bool looks_like_pair_file(std::string_view text) {
  // The text may be only the start of a file, so look at the keys without parsing their values.
  text = trimmed(text);
  text = text.substr(0, text.find('\n'));
  if (!text.starts_with('{')) return false;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += int{text[i] == '{' || text[i] == '['} - int{text[i] == '}' || text[i] == ']'};
    if (text[i] != '"') continue;
    const std::size_t start = ++i;
    while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2U : 1U;
    if (i >= text.size()) break;
    const std::string_view word = text.substr(start, i - start);
    const std::string_view rest = trimmed(text.substr(i + 1));
    if (depth != 1 || !rest.starts_with(':')) continue;
    if (word.starts_with("satscope")) return false;
    const std::string_view value = trimmed(rest.substr(1));
    if ((word == "a" || word == "b") && value.starts_with('{'))
      return value.substr(0, value.find('}')).find(R"("type")") != std::string_view::npos;
  }
  return false;
}

std::vector<PairCase> read_pair_file(std::string_view text, const std::string& file) {
  std::vector<PairCase> pairs;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!trimmed(line).empty())
      pairs.push_back(read_pair_case(json::Document(line, file, nullptr, number).root()));
  }
  return pairs;
}

std::string write_pair_case(const PairCase& pair) {
  json::Tree line;
  if (!pair.id.empty()) line["id"] = pair.id;
  line["a"] = json_of(pair.a);
  line["b"] = json_of(pair.b);
  if (pair.motion)
    line["motion"] = {{"a", json_of_motion(pair.motion->a)}, {"b", json_of_motion(pair.motion->b)}};
  if (pair.expect) line["expect"] = json_of_expected(*pair.expect);
  if (pair.got) line["got"] = json_of(*pair.got);
  if (pair.fault) line["fault"] = name_of(*pair.fault);
  if (!pair.note.empty()) line["note"] = pair.note;
  return json::text(std::move(line)) + '\n';
}

Scene scene_of_pair(const PairCase& pair) {
  Scene scene;
  scene.name = pair.id;
  scene.settings.gravity = {};
  scene.settings.detect_only = true;
  scene.bodies = {{.name = "A", .shapes = {{pair.a}}}, {.name = "B", .shapes = {{pair.b}}}};
  return scene;
}

}  // namespace sat
