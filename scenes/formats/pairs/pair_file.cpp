#include "scenes/formats/pairs/pair_file.hpp"

#include <nlohmann/json.hpp>

#include "core/faults/catalogue.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

std::string_view expected_verdict_key(const PairCase& pair) { return pair.ray ? "hit" : "colliding"; }

ExpectedAnswer read_expected(const json::Value& value, const PairCase& pair) {
  json::Object object = value.object();
  ExpectedAnswer expected;
  if (const auto part = object.find(expected_verdict_key(pair))) expected.colliding = part->boolean();
  if (const auto part = object.find("normal")) expected.normal = part->point();
  if (const auto part = object.find("depth")) expected.depth = part->number();
  if (const auto part = object.find("distance")) expected.distance = part->number();
  if (object.has("toi")) expected.toi.emplace();
  if (const auto part = object.find("toi")) expected.toi->emplace(part->number(0, 1));
  if (const auto part = object.find("blocked")) expected.blocked = part->boolean();
  if (const auto part = object.find("fraction")) expected.fraction = part->number();
  if (const auto part = object.find("point")) expected.point = part->point();
  if (const auto part = object.find("moved")) expected.moved = part->point();
  return expected;
}

PairCase read_pair_case(const json::Value& value) {
  json::Object line = value.object();
  PairCase pair = read_query(line);
  if (const auto id = line.find("id")) pair.id = id->is(json::Kind::string) ? id->string() : id->source();
  if (const auto note = line.find("note")) pair.note = note->string();
  if (const auto expect = line.find("expect")) pair.expect = read_expected(*expect, pair);
  if (const auto fault = line.find("fault")) pair.fault = fault->choice<Fault>();
  if (const auto got = line.find("got")) {
    json::Object object = got->object();
    // With no `toi`, it is an answer about time 0.
    if (pair.form == QueryForm::sweep && !object.has("toi")) pair.form = QueryForm::pair;
    pair.got = read_claim(object, pair.form);
    if (pair.form == QueryForm::pair && object.has("depth") && !pair.got->depth)
      pair.got->depth = std::nan("");
  }
  return pair;
}

json::Tree json_of_expected(const ExpectedAnswer& expected, const PairCase& pair) {
  json::Tree out = json::Tree::object();
  if (expected.colliding) out[expected_verdict_key(pair)] = *expected.colliding;
  if (expected.normal) out["normal"] = json::point(*expected.normal);
  if (expected.depth) out["depth"] = *expected.depth;
  if (expected.distance) out["distance"] = *expected.distance;
  if (expected.toi) out["toi"] = json::or_null(*expected.toi);
  if (expected.blocked) out["blocked"] = *expected.blocked;
  if (expected.fraction) out["fraction"] = *expected.fraction;
  if (expected.point) out["point"] = json::point(*expected.point);
  if (expected.moved) out["moved"] = json::point(*expected.moved);
  return out;
}

}  // namespace

PairCase pair_case_of(const Query& query) {
  PairCase pair{.a = transformed(query.a.shape, query.a.transform),
                .b = transformed(query.b.shape, query.b.transform),
                .form = query.form};
  if (query.form == QueryForm::sweep) pair.motion = {{query.travel}, {}};
  if (query.form == QueryForm::ray) {
    pair.ray = {query.ray_start(), query.travel, query.endless};
    pair.a = covered_by(*pair.ray, bounds_of(pair.b));
  }
  return pair;
}

PairCase move_case_of(MoveQuery query) {
  PairCase pair{.a = query.a, .form = QueryForm::move};
  pair.b = query.obstacles.empty() ? Circle{bounds_of(query.a).center() + query.move, 0}
                                   : query.obstacles[0].shape;
  pair.move = std::move(query);
  return pair;
}

Query query_of(const PairCase& pair) {
  if (pair.ray) return Query::ray(pair.ray->from, pair.ray->travel, {pair.b, {}}, pair.ray->endless);
  if (!pair.motion || pair.form == QueryForm::pair) return {{pair.a, {}}, {pair.b, {}}};
  return {
      {pair.a, {}}, {pair.b, {}}, QueryForm::sweep, pair.motion->a.translation - pair.motion->b.translation};
}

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
  add_query(line, pair);
  if (pair.expect) line["expect"] = json_of_expected(*pair.expect, pair);
  if (pair.got) line["got"] = json_of(*pair.got, pair.ray ? QueryForm::ray : pair.form);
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
  for (std::size_t i = 1; pair.move && i < pair.move->obstacles.size(); ++i)
    scene.bodies.push_back({.shapes = {{pair.move->obstacles[i].shape}}});
  return scene;
}

}  // namespace sat
