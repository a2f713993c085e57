#include "scenes/formats/pairs/protocol.hpp"

#include <nlohmann/json.hpp>

#include "core/geometry/shape_class.hpp"
#include "core/mover/move.hpp"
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

Ray read_ray(const json::Value& value) {
  json::Object object = value.object();
  const Vec2 from = object.at("from").point();
  const bool endless = object.has("direction");
  if (endless == object.has("to"))
    value.fail(endless ? R"(a ray has "to" or "direction", not both)"
                       : R"(a ray needs "to", or "direction" if it has no end)");
  const json::Value end = object.at(endless ? "direction" : "to");
  if (endless && length(end.point()) == 0) end.expected("a direction that is not zero");
  object.warn_of_unknown_keys();
  return {from, endless ? end.point() : end.point() - from, endless};
}

MoveQuery read_move(json::Object& line) {
  for (const std::string_view key : {"ray", "motion"})
    if (const auto other = line.find(key))
      other->fail(R"(a move has "a", "move" and "obstacles", with no "ray" and no "motion")");
  MoveQuery query{read_shape(line.at("a")), line.at("move").point()};
  for (const json::Value item : line.at("obstacles").items()) {
    json::Object object = item.object();
    query.obstacles.push_back({read_shape(object)});
    if (const auto side = object.find("one_way")) query.obstacles.back().one_way = read_one_way(*side);
    object.warn_of_unknown_keys();
  }
  if (const auto up = line.find("up")) {
    query.up = up->point();
    if (length(*query.up) == 0) up->expected("a direction that is not zero");
  }
  line.find("b");  // a finding's example repeats its first obstacle there
  return query;
}

json::Tree json_of_motion(const Motion& motion) {
  json::Tree out = json::Tree::object();
  out["translation"] = json::point(motion.translation);
  if (motion.rotation != 0) out["rotation"] = motion.rotation;
  if (motion.pivot) out["pivot"] = json::point(*motion.pivot);
  return out;
}

json::Tree json_of_asked_shape(const Shape& shape) {
  json::Tree out = json_of(shape);
  if (class_of(shape) == ShapeClass::box) {
    const Aabb box = bounds_of(shape);
    out["min"] = json::point(box.min);
    out["max"] = json::point(box.max);
  }
  return out;
}

void add_move(json::Tree& line, const MoveQuery& query) {
  line["a"] = json_of_asked_shape(query.a);
  line["move"] = json::point(query.move);
  if (query.up) line["up"] = json::point(*query.up);
  line["obstacles"] = json::list_of(query.obstacles, [](const MoveObstacle& obstacle) {
    json::Tree out = json_of_asked_shape(obstacle.shape);
    if (obstacle.one_way) out["one_way"] = json::point(*obstacle.one_way);
    return out;
  });
}

// Not null for a NaN, which would read back as no hit.
json::Tree json_of_fraction(double fraction) {
  return std::isfinite(fraction) ? json::Tree(fraction) : json::Tree("NaN");
}

double claimed_number(const json::Value& value) {
  if (value.is(json::Kind::number)) return value.number();
  if (value.is(json::Kind::string)) return parse_number(value.string()).value_or(std::nan(""));
  if (!value.is(json::Kind::null)) value.expected("a number");
  return std::nan("");
}

Vec2 claimed_point(const json::Value& value) {
  if (!value.is(json::Kind::list) || value.items().size() != 2) value.expected("[x, y]");
  const std::vector<json::Value> parts = value.items().to_vector();
  return {claimed_number(parts[0]), claimed_number(parts[1])};
}

// Puts bare words such as NaN, -nan(ind) and Infinity in quotes, which makes the line JSON again.
std::string quote_non_numbers(std::string_view line) {
  std::string text;
  bool in_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t sign = line[i] == '-' ? 1 : 0;
    const std::string word = in_string ? "" : lower_case(line.substr(i + sign, 3));
    if (word == "nan" || word == "inf") {
      text += word == "inf" && sign == 0 ? R"("Infinity")" : R"("NaN")";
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

void read_answer_object(json::Object& object, QueryForm form, AnswerLine& read) {
  const bool has_verdict = object.has(verdict_key(form));
  const auto error = object.find("error");
  const auto skip = object.find("skip");
  if (const auto id = object.find("id")) read.id = claimed_number(*id);
  // An echo of the query, or a line of the program's own log.
  if (!has_verdict && !skip && (!read.id || object.has("a") || object.has("ray"))) return;

  read.kind = AnswerLine::Kind::malformed;  // until it has been read to the end
  if (skip && read_truth(*skip)) {
    read.kind = AnswerLine::Kind::skip;
  } else if (error && !has_verdict) {
    read.problem = '"' + printable(error->is(json::Kind::string) ? error->string() : error->source()) + '"';
    read.kind = AnswerLine::Kind::error;
  } else {
    read.claim = read_claim(object, form);
    read.null_depth =
        form == QueryForm::pair && read.claim.colliding && object.has("depth") && !read.claim.depth;
    read.kind = AnswerLine::Kind::answer;
  }
}

}  // namespace

std::string_view verdict_key(QueryForm form) {
  switch (form) {
    case QueryForm::ray: return "hit";
    case QueryForm::sweep: return "toi";
    case QueryForm::move: return "moved";
    case QueryForm::pair: break;
  }
  return "colliding";
}

PairCase read_query(json::Object& line) {
  PairCase pair;
  if (line.has("move") || line.has("obstacles")) {
    pair = move_case_of(read_move(line));
  } else if (const auto ray = line.find("ray")) {
    if (line.has("a") || line.has("motion"))
      ray->fail(R"(a ray is cast at "b" alone, with no "a" and no "motion")");
    pair.ray = read_ray(*ray);
    pair.b = read_shape(line.at("b"));
    pair.a = covered_by(*pair.ray, bounds_of(pair.b));
    pair.form = QueryForm::ray;
  } else {
    pair.a = read_shape(line.at("a"));
    pair.b = read_shape(line.at("b"));
  }
  if (const auto motion = line.find("motion")) {
    json::Object object = motion->object();
    pair.motion = {read_motion(object.find("a")), read_motion(object.find("b"))};
    pair.form = QueryForm::sweep;
    object.warn_of_unknown_keys();
  }
  for (const std::string_view key : {"id", "note", "expect", "got", "fault"}) line.find(key);
  line.warn_of_unknown_keys();
  return pair;
}

void add_query(json::Tree& line, const PairCase& pair) {
  if (pair.move) return add_move(line, *pair.move);
  if (const auto& ray = pair.ray) {
    line["ray"] = {{"from", json::point(ray->from)},
                   {ray->endless ? "direction" : "to", json::point(ray->endless ? ray->travel : ray->at(1))}};
  } else {
    line["a"] = json_of_asked_shape(pair.a);
  }
  line["b"] = json_of_asked_shape(pair.b);
  if (!pair.motion) return;
  line["motion"]["a"] = json_of_motion(pair.motion->a);
  if (pair.motion->b != Motion{}) line["motion"]["b"] = json_of_motion(pair.motion->b);
}

json::Tree json_of(const Query& query) {
  json::Tree out = json::object(3);
  add_query(out, pair_case_of(query));
  return out;
}

std::string query_line(const Query& query, std::int64_t id) { return query_line(pair_case_of(query), id); }

std::string query_line(const PairCase& pair, std::int64_t id) {
  json::Tree out = json::object(4);
  out["id"] = id;
  add_query(out, pair);
  return json::text(std::move(out));
}

json::Tree json_of(const PairAnswer& answer) {
  json::Tree out = json_of(Claim{answer.colliding, answer.normal, answer.depth});
  out["distance"] = answer.distance;
  out["points"] = json::points(answer.points);
  if (answer.concave) out["concave"] = true;
  return out;
}

void add_way_out(json::Tree& answer, std::optional<Vec2> way_out) {
  answer["way_out"] = way_out ? json::point(*way_out) : json::Tree();
}

json::Tree json_of(const std::optional<RayCast>& cast) {
  if (!cast) return json_of(Claim{}, QueryForm::ray);
  json::Tree out =
      json_of(Claim{true, cast->normal, std::nullopt, cast->fraction, cast->point}, QueryForm::ray);
  out["inside"] = cast->inside;
  out["exit"] = cast->exit;
  return out;
}

json::Tree json_of(const Claim& claim, QueryForm form) {
  json::Tree out = json::object(9);  // as many keys as a whole answer may have
  if (form == QueryForm::move) {
    out["moved"] = json::point(claim.moved.value_or(Vec2{}));
    return out;
  }
  if (form == QueryForm::sweep) {
    out["toi"] = claim.colliding ? json_of_fraction(claim.fraction.value_or(std::nan(""))) : json::Tree();
    return out;
  }
  out[verdict_key(form)] = claim.colliding;
  if (claim.fraction) out["fraction"] = json_of_fraction(*claim.fraction);
  if (claim.point) out["point"] = json::point(*claim.point);
  if (claim.normal) out["normal"] = json::point(*claim.normal);
  if (claim.depth) out["depth"] = *claim.depth;
  return out;
}

json::Tree json_of(const mover::Result& result, const MoveQuery& query) {
  json::Tree out = json_of(Claim{.moved = result.moved + 0.0}, QueryForm::move);
  if (result.crushed) out["inside"] = true;
  if (!query.up) return out;
  for (const auto& [key, hit] :
       {std::pair{"floor", result.floor}, {"wall", result.wall}, {"ceiling", result.ceiling}})
    out[key] =
        hit ? json::Tree{{"obstacle", hit->id}, {"normal", json::point(hit->normal + 0.0)}} : json::Tree();
  return out;
}

void add_impact(json::Tree& answer, const std::optional<Impact>& impact, bool blocked) {
  answer["toi"] = impact ? json::Tree(impact->time) : json::Tree();
  answer["blocked"] = blocked;
  if (impact)
    answer["impact"] = {{"normal", json::point(impact->normal)}, {"point", json::point(impact->point)}};
}

Claim read_claim(json::Object& object, QueryForm form) {
  const json::Value verdict = object.at(verdict_key(form));
  if (form == QueryForm::move) return {.moved = claimed_point(verdict)};
  if (form == QueryForm::sweep) {
    const bool never =
        verdict.is(json::Kind::null) || verdict.source() == "false" || verdict.source() == R"("Infinity")";
    return never ? Claim{} : Claim{.colliding = true, .fraction = claimed_number(verdict)};
  }
  Claim claim{read_truth(verdict)};
  if (!claim.colliding) return claim;
  if (const auto normal = object.find("normal")) claim.normal = claimed_point(*normal);
  if (form == QueryForm::ray) {
    if (const auto fraction = object.find("fraction")) claim.fraction = claimed_number(*fraction);
    if (const auto point = object.find("point")) claim.point = claimed_point(*point);
  } else if (const auto depth = object.find("depth")) {
    claim.depth = claimed_number(*depth);
  }
  return claim;
}

AnswerLine read_answer_line(std::string_view line, QueryForm form) {
  AnswerLine read;
  // A print with no newline runs into the answer that follows it.
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos) return read;
  try {
    const std::string text = quote_non_numbers(decode_text(std::string(line.substr(brace)), "the answer"));
    const json::Document document(text, "the answer");
    json::Object object = document.root().object();
    read_answer_object(object, form, read);
  } catch (const InputError& error) {
    // Broken JSON that names the verdict was meant as the answer, and no better one will follow.
    const auto names = [line](std::string_view key) { return line.find(key) != std::string_view::npos; };
    if (brace == 0 && (names(verdict_key(form)) || names("skip"))) read.kind = AnswerLine::Kind::malformed;
    read.problem = error.what();
  }
  return read;
}

}  // namespace sat
