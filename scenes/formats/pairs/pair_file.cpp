#include "scenes/formats/pairs/pair_file.hpp"

#include "core/faults/catalogue.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

ExpectedAnswer read_expected(const Json& value) {
  JsonObject object = value.object();
  ExpectedAnswer expected;
  if (const auto part = object.find("colliding")) expected.colliding = part->boolean();
  if (const auto part = object.find("normal")) expected.normal = part->point();
  if (const auto part = object.find("depth")) expected.depth = part->number();
  if (const auto part = object.find("distance")) expected.distance = part->number();
  if (object.has("toi")) expected.toi.emplace();
  if (const auto part = object.find("toi")) expected.toi->emplace(part->number(0, 1));
  return expected;
}

PairCase read_pair_case(const Json& value) {
  JsonObject line = value.object();
  PairCase pair = read_query(line);
  if (const auto id = line.find("id")) pair.id = id->is(JsonKind::string) ? id->string() : id->source();
  if (const auto note = line.find("note")) pair.note = note->string();
  if (const auto expect = line.find("expect")) pair.expect = read_expected(*expect);
  if (const auto fault = line.find("fault")) pair.fault = fault->choice<Fault>();
  if (const auto got = line.find("got")) {
    JsonObject object = got->object();
    pair.got = Claim{object.at("colliding").boolean()};
    read_claimed_numbers(object, *pair.got);
    if (object.has("depth") && !pair.got->depth) pair.got->depth = std::nan("");
  }
  return pair;
}

// Builds a JSON object from values that are JSON already.
class PairFields {
 public:
  void add(std::string_view key, const std::string& value) {
    text_ += (text_.empty() ? "" : ", ") + json_string(key) + ": " + value;
  }
  std::string object() const { return '{' + text_ + '}'; }

 private:
  std::string text_;
};

std::string json_motion(const Motion& motion) {
  PairFields fields;
  if (motion.translation != Vec2{}) fields.add("translation", json_point(motion.translation));
  if (motion.rotation != 0) fields.add("rotation", json_number(motion.rotation));
  if (motion.pivot) fields.add("pivot", json_point(*motion.pivot));
  return fields.object();
}

std::string json_expected(const ExpectedAnswer& expected) {
  PairFields fields;
  if (expected.colliding) fields.add("colliding", *expected.colliding ? "true" : "false");
  if (expected.normal) fields.add("normal", json_point(*expected.normal));
  if (expected.depth) fields.add("depth", json_number(*expected.depth));
  if (expected.distance) fields.add("distance", json_number(*expected.distance));
  if (expected.toi) fields.add("toi", *expected.toi ? json_number(**expected.toi) : "null");
  return fields.object();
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
      pairs.push_back(read_pair_case(JsonDocument(line, file, nullptr, number).root()));
  }
  return pairs;
}

std::string write_pair_case(const PairCase& pair) {
  PairFields line;
  if (!pair.id.empty()) line.add("id", json_string(pair.id));
  line.add("a", json_shape(pair.a));
  line.add("b", json_shape(pair.b));
  if (pair.motion)
    line.add("motion",
             R"({"a": )" + json_motion(pair.motion->a) + R"(, "b": )" + json_motion(pair.motion->b) + '}');
  if (pair.expect) line.add("expect", json_expected(*pair.expect));
  if (pair.got) line.add("got", '{' + claim_fields(*pair.got) + '}');
  if (pair.fault) line.add("fault", json_string(name_of(*pair.fault)));
  if (!pair.note.empty()) line.add("note", json_string(pair.note));
  return line.object() + '\n';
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
