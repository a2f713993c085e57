#include "scenes/formats/pairs/protocol.hpp"

#include <nlohmann/json.hpp>

#include "scenes/formats/scene/read.hpp"
#include "scenes/formats/scene/to_json.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

Motion read_motion(const std::optional<json::Value>& value) {
  Motion motion;
  if (!value) return motion;
  json::Object object = value->object();
  // A null here is a NaN from JavaScript, so it is an error and not a default.
  if (object.has("translation")) motion.translation = object.at("translation").point();
  if (object.has("rotation"))
    motion.rotation = object.at("rotation").number(-max_sweep_rotation, max_sweep_rotation);
  if (const auto pivot = object.find("pivot")) motion.pivot = pivot->point();
  object.warn_of_unknown_keys();
  return motion;
}

double claimed_number(const json::Value& value) {
  if (value.is(json::Kind::number)) return value.number();
  if (value.is(json::Kind::string)) return parse_number(value.string()).value_or(std::nan(""));
  if (!value.is(json::Kind::null)) value.expected("a number");
  return std::nan("");
}

// Puts bare words such as NaN, -nan(ind) and Infinity in quotes, which makes the line JSON again.
std::string quote_non_numbers(std::string_view line) {
  std::string text;
  bool in_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t sign = line[i] == '-' ? 1 : 0;
    const std::string word = in_string ? "" : lower_case(line.substr(i + sign, 3));
    if (word == "nan" || word == "inf") {
      text += R"("NaN")";
      i = std::min(line.find_first_of(",]}", i), line.size()) - 1;
      continue;
    }
    text += line[i];
    if (line[i] == '"') in_string = !in_string;
    if (in_string && line[i] == '\\' && i + 1 < line.size()) text += line[++i];
  }
  return text;
}

// Many languages print a truth value as 0 or 1.
bool read_truth(const json::Value& value) {
  return value.is(json::Kind::number) ? value.integer(0, 1) == 1 : value.boolean();
}

void read_answer_object(json::Object& object, AnswerLine& read) {
  const auto error = object.find("error");
  const auto skip = object.find("skip");
  if (const auto id = object.find("id")) read.id = claimed_number(*id);
  // An echo of the query, or a line of the program's own log.
  if (!object.has("colliding") && !skip && (!read.id || object.has("a"))) return;

  read.kind = AnswerLine::Kind::malformed;  // until it has been read to the end
  if (skip && read_truth(*skip)) {
    read.kind = AnswerLine::Kind::skip;
  } else if (error && !object.has("colliding")) {
    read.problem = excerpt(error->is(json::Kind::string) ? error->string() : error->source());
    read.kind = AnswerLine::Kind::error;
  } else {
    read.claim.colliding = read_truth(object.at("colliding"));
    if (read.claim.colliding) read_claimed_numbers(object, read.claim);
    read.null_depth = read.claim.colliding && object.has("depth") && !read.claim.depth;
    read.kind = AnswerLine::Kind::answer;
  }
}

}  // namespace

PairCase read_query(json::Object& line) {
  PairCase pair;
  pair.a = read_shape(line.at("a"));
  pair.b = read_shape(line.at("b"));
  if (const auto motion = line.find("motion")) {
    json::Object object = motion->object();
    pair.motion = {read_motion(object.find("a")), read_motion(object.find("b"))};
    object.warn_of_unknown_keys();
  }
  for (const std::string_view key : {"id", "note", "expect", "got", "fault"}) line.find(key);
  line.warn_of_unknown_keys();
  return pair;
}

std::string query_line(const Shape& a, const Shape& b, std::int64_t id) {
  return json::text({{"id", id}, {"a", json_of(a)}, {"b", json_of(b)}});
}

json::Tree json_of(const PairAnswer& answer) {
  json::Tree out = json_of(Claim{answer.colliding, answer.normal, answer.depth});
  out["distance"] = answer.distance;
  out["points"] = json::points(answer.points);
  if (answer.concave) out["concave"] = true;
  return out;
}

json::Tree json_of(const Claim& claim) {
  json::Tree out = json::object(8);  // as many keys as a whole answer may have
  out["colliding"] = claim.colliding;
  if (claim.normal) out["normal"] = json::point(*claim.normal);
  if (claim.depth) out["depth"] = *claim.depth;
  return out;
}

void add_impact(json::Tree& answer, const std::optional<Impact>& impact) {
  answer["toi"] = impact ? json::Tree(impact->time) : json::Tree();
  if (impact)
    answer["impact"] = {{"normal", json::point(impact->normal)}, {"point", json::point(impact->point)}};
}

void read_claimed_numbers(json::Object& object, Claim& claim) {
  if (const auto depth = object.find("depth")) claim.depth = claimed_number(*depth);
  const auto normal = object.find("normal");
  if (!normal) return;
  if (!normal->is(json::Kind::list) || normal->items().size() != 2) normal->expected("[x, y]");
  const std::vector<json::Value> parts = normal->items().to_vector();
  claim.normal = Vec2{claimed_number(parts[0]), claimed_number(parts[1])};
}

AnswerLine read_answer_line(std::string_view line) {
  AnswerLine read;
  // A print with no newline runs into the answer that follows it.
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos) return read;
  try {
    const std::string text = quote_non_numbers(decode_text(std::string(line.substr(brace)), "the answer"));
    const json::Document document(text, "the answer");
    json::Object object = document.root().object();
    read_answer_object(object, read);
  } catch (const InputError& error) {
    // Broken JSON that names the verdict was meant as the answer, and no better one will follow.
    const auto names = [line](std::string_view key) { return line.find(key) != std::string_view::npos; };
    if (brace == 0 && (names("colliding") || names("skip"))) read.kind = AnswerLine::Kind::malformed;
    read.problem = error.what();
  }
  return read;
}

}  // namespace sat
