#include "scenes/import/paste/text/names.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

struct Word {
  std::size_t begin = 0;
  std::size_t size = 0;
  std::string text;  // lower case
};

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// Cut at punctuation, digits and the humps of camelCase.
std::vector<Word> words_of(std::string_view name) {
  std::vector<Word> words;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t begin = at++;
    if (!is_letter(name[begin])) continue;
    const auto starts_word = [&name](std::size_t i) {
      const bool small_next = i + 1 < name.size() && is_letter(name[i + 1]) && !is_capital(name[i + 1]);
      return is_capital(name[i]) && (!is_capital(name[i - 1]) || small_next);
    };
    while (at < name.size() && is_letter(name[at]) && !starts_word(at)) ++at;
    words.push_back({begin, at - begin, lower_case(name.substr(begin, at - begin))});
  }
  return words;
}

// Where the last member of "body.shape.radius", or the last word of a phrase, begins.
std::size_t last_part_begin(std::string_view name) { return name.find_last_of(". ") + 1; }

// The same, but a method such as Set or new says nothing, and the part before it counts.
std::string_view meaningful_part(std::string_view name) {
  for (;;) {
    const std::size_t begin = last_part_begin(name);
    if (begin == 0 || !is_among(lower_case(name.substr(begin)),
                                " set new add push push_back emplace_back append create of at is make from "))
      return name.substr(begin);
    name = name.substr(0, begin - 1);
  }
}

template <class Meaning>
struct Entry {
  Meaning meaning;
  std::string_view words;
};

// The first that matches counts.
constexpr std::array<Entry<Role>, 15> role_words{{
    {Role::unrelated,
     " normal normals norm velocity vel speed acceleration accel force impulse gravity mtv axis axes tangent "
     "color colour colors colours rgb rgba modulate uv uvs texcoords indices indexes faces "
     "reshape centroid contact contacts penetration "},
    {Role::direction, " direction dir "},
    {Role::holes, " holes hole interiors "},
    {Role::count, " count "},
    {Role::half_size, " half extents halfextents halfsize "},
    {Role::radius, " radius "},
    {Role::diameter, " diameter "},
    {Role::angle, " angle rotation rot rotate theta "},
    {Role::scale, " scale "},
    {Role::size, " size dimensions "},
    {Role::low_corner, " min mins lower minimum "},
    {Role::high_corner, " max maxs upper maximum "},
    {Role::center, " center centre offset "},
    {Role::position, " position pos origin location translation translate "},
    {Role::transform, "  transform xf  "},
}};

constexpr std::array<Entry<ShapeHint>, 9> shape_words{{
    {ShapeHint::ray, " ray "},
    {ShapeHint::chain, " polyline linestring chain "},
    {ShapeHint::capsule, " capsule "},
    {ShapeHint::circle, " circle disc disk "},
    {ShapeHint::ellipse, " ellipse "},
    {ShapeHint::rectangle, " rect rectangle frect irect "},
    {ShapeHint::box, " box aabb bounds hitbox obb "},
    {ShapeHint::segment, " segment seg line edge "},
    {ShapeHint::polygon, " polygon "},
}};

struct Side {
  std::string_view words;
  Axis axis;
  std::string_view stem;
};
constexpr std::array<Side, 14> sides{{
    {" w width ", Axis::x, "size"},
    {" h height ", Axis::y, "size"},
    {" hw hx halfwidth ", Axis::x, "half"},
    {" hh hy halfheight ", Axis::y, "half"},
    {" left minx xmin ", Axis::x, "min"},
    {" top miny ymin ", Axis::y, "min"},
    {" right maxx xmax ", Axis::x, "max"},
    {" bottom maxy ymax ", Axis::y, "max"},
    {" cx centerx centrex ", Axis::x, "center"},
    {" cy centery centrey ", Axis::y, "center"},
    {" posx xpos ", Axis::x, "pos"},
    {" posy ypos ", Axis::y, "pos"},
    {" lon lng longitude ", Axis::x, ""},
    {" lat latitude ", Axis::y, ""},
}};

Axis axis_of_letter(char letter) {
  return letter == 'x' ? Axis::x : letter == 'y' ? Axis::y : letter == 'z' ? Axis::z : Axis::none;
}

}  // namespace

bool is_among(std::string_view word, std::string_view list) {
  for (std::size_t at = list.find(word, 1); !word.empty() && at != std::string_view::npos;
       at = list.find(word, at + 1))
    if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
  return false;
}

std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  for (Word& word : words_of(name)) words.push_back(std::move(word.text));
  return words;
}

std::string_view owner_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : name.substr(0, dot);
}

EndName end_of_line(std::string_view name) {
  using Which = EndName::End;
  constexpr std::array<Entry<Which>, 3> ends{{{Which::start, " start from begin origin source "},
                                              {Which::end, " end to target dest destination "},
                                              {Which::direction, " direction dir "}}};
  const std::size_t part = last_part_begin(name);
  for (const Word& word : words_of(name.substr(part)))
    for (const auto& entry : ends)
      if (is_among(word.text, entry.words))
        return {entry.meaning, std::string(name).erase(part + word.begin, word.size)};
  return {};
}

AxisName axis_of(std::string_view name) {
  if (name.empty()) return {};
  const std::size_t part = last_part_begin(name);
  const std::vector<Word> words = words_of(name.substr(part));
  const auto without = [&](std::size_t begin, std::size_t size, std::string_view instead = "") {
    std::string stem = std::string(name).replace(part + begin, size, instead);
    stem.resize(stem.find_last_not_of("._ ") + 1);
    return stem == "m" ? "" : stem;
  };
  for (const Word& word : words)
    if (word.size == 1 && axis_of_letter(word.text[0]) != Axis::none)
      return {axis_of_letter(word.text[0]), without(word.begin, 1), false, true};
  if (words.empty() || words.back().text == "xy") return {};
  const Word& last = words.back();
  const bool alone = words.size() == 1 || words[0].text == "m";
  for (const Side& side : sides)
    if (is_among(last.text, side.words) && (alone || side.stem == "size"))
      return {side.axis, without(last.begin, last.size, (alone ? "" : "_") + std::string(side.stem)),
              !side.stem.empty()};
  for (const Word& word : words) {
    const std::string_view rest = std::string_view(word.text).substr(1);
    if (axis_of_letter(word.text[0]) != Axis::none &&
        is_among(rest, " s points coords vals values data list pts arr "))
      return {axis_of_letter(word.text[0]), without(word.begin, word.size)};
  }
  const std::string_view before = std::string_view(last.text).substr(0, last.size - 1);
  if (axis_of_letter(last.text.back()) != Axis::none &&
      (last.size == 2 || is_among(before, " vert poly point pt ")))
    return {axis_of_letter(last.text.back()), without(last.begin + last.size - 1, 1)};
  return {};
}

Role role_of(std::string_view name) {
  if (name.empty()) return Role::none;
  const std::string_view part = meaningful_part(name);
  const std::string whole = lower_case(part);
  if (whole == "r" || whole == "rad") return Role::radius;
  if (whole == "edges") return Role::unrelated;
  // "normalized_points" and "offsetVertices" are points, whatever else they are.
  const bool of_points = is_among(last_word(part), " points vertices verts pts polygon poly hull corners ");
  if (of_points && !mentions(part, " contact hole ")) return Role::none;
  const std::vector<Word> words = words_of(part);
  for (const auto& entry : role_words)
    for (const Word& word : words)
      if (is_among(word.text, entry.words)) return entry.meaning;
  return Role::none;
}

ShapeHint shape_hint_of(std::string_view name) {
  if (name.empty()) return ShapeHint::none;
  const std::string_view part = meaningful_part(name);
  const std::string whole = lower_case(part);
  if (whole == "lineto") return ShapeHint::none;
  // In Rect.fromLTRB and Circle.withRadius, the class tells.
  const std::string_view owner =
      meaningful_part(name.substr(0, std::max<std::size_t>(last_part_begin(name), 1) - 1));
  const bool factory =
      whole.starts_with("from") || whole.starts_with("with") || is_among(whole, " float double ");
  for (const auto& entry : shape_words)
    if (is_among(whole, entry.words) || mentions(part, entry.words) ||
        (factory && mentions(owner, entry.words)))
      return entry.meaning;
  return ShapeHint::none;
}

bool mentions(std::string_view name, std::string_view list) {
  const std::vector<Word> words = words_of(name);
  return std::any_of(words.begin(), words.end(),
                     [list](const Word& word) { return is_among(word.text, list); });
}

std::string last_word(std::string_view name) {
  const std::vector<Word> words = words_of(name);
  return words.empty() ? "" : words.back().text;
}

std::optional<std::int64_t> take_index(std::string& name) {
  constexpr std::size_t most_digits = 15;  // so that the index cannot overflow
  const std::size_t last = name.find_last_of("0123456789");
  if (last == std::string::npos) return std::nullopt;
  const std::size_t first = name.find_last_not_of("0123456789", last) + 1;
  const std::int64_t index = std::stoll(name.substr(first, std::min(last + 1 - first, most_digits)));
  name.replace(first, last + 1 - first, "#");
  return index;
}

std::optional<Vec2> named_point(std::string_view name) {
  const std::size_t part = last_part_begin(name);
  if (!mentions(name, " vec vector dvec ivec point cpvzero ")) return std::nullopt;
  // Up and down are left out: engines disagree about them.
  const std::string word = part > 0 ? lower_case(name.substr(part)) : last_word(name);
  if (is_among(word, " zero zeros origin cpvzero ")) return Vec2{0, 0};
  if (part == 0) return std::nullopt;
  if (word == "one") return Vec2{1, 1};
  if (word == "right" || word == "unitx") return Vec2{1, 0};
  if (word == "left") return Vec2{-1, 0};
  if (word == "unity") return Vec2{0, 1};
  return std::nullopt;
}

bool appends(std::string_view name) {
  const std::string_view method = name.substr(last_part_begin(name));
  if (!mentions(method, " add push emplace append insert ")) return false;
  return std::ranges::all_of(words_of(method), [](const Word& word) {
    return is_among(word.text, " add push emplace append insert back point vertex vert vec vector corner ");
  });
}

bool changes_value(std::string_view name) {
  return mentions(name,
                  " t transpose rotate rotated translate translated scale scaled normalize normalized mul "
                  "times plus minus sub dot perp abs round floor ceil ");
}

bool is_number_type(std::string_view name) {
  return is_among(last_word(name), " float double f real int i single decimal number scalar cast fixed fix ");
}

bool is_integer_type(std::string_view name) {
  return is_among(lower_case(name),
                  " int long short unsigned integer i16 i32 i64 u16 u32 u64 usize int32 int32_t ");
}

bool is_point_type(std::string_view name) {
  if (name.empty()) return false;
  std::string_view part = meaningful_part(name);
  if (is_among(part, " Float Double ")) part = meaningful_part(owner_of(name));
  if (is_among(lower_case(part), " v c2v v2 p cpv ccp float2 double2 int2 simd2 offset xy ")) return true;
  return mentions(part, " vec dvec ivec vect vector point fpoint pt coord coordinate vertex ") &&
         !mentions(part, " add push set get in on at to is has draw array list count ") && !is_query(part);
}

bool takes_list(std::string_view name) {
  if (name == "c") return true;  // R's
  return !mentions(name, " to ") &&
         mentions(name,
                  " list array arr vec vector seq tuple of points vertices verts pts polygon poly triangle "
                  "tri quad hull ring path outline contour shape polyline chain loop fill ");
}

bool names_vertex(std::string_view name) {
  const std::vector<Word> words = words_of(name.substr(last_part_begin(name)));
  return words.empty() || (words.size() == 1 && words[0].size == 1) ||
         mentions(name,
                  " v p pt pts point points vertex vert verts vertices corner vec vector coord node poly "
                  "polygon hull triangle tri quad element ");
}

bool is_query(std::string_view name) {
  const std::vector<Word> words = words_of(name.substr(last_part_begin(name)));
  // circleRect and lineLine, but not polyLine.
  const auto is_shape = [](const Word& word) {
    return is_among(word.text, " circle rect line point triangle ");
  };
  if (words.size() == 2 && !is_capital(name[last_part_begin(name)]) && std::ranges::all_of(words, is_shape))
    return true;
  return std::any_of(words.begin(), words.end(), [](const Word& word) {
    for (const std::string_view stem : {"intersect", "collid", "collision", "overlap", "contain", "touch"})
      if (word.text.starts_with(stem)) return true;
    return is_among(word.text,
                    " hit hits cross crosses inside within in on has test vs cast raycast linecast "
                    "clip clipline distance closest nearest encloses ");
  });
}

bool is_aside(std::string_view name) {
  return mentions(
             name,
             " print printf println format log assert window screen display mode viewport canvas camera "
             "resolution font text range random rand randint uniform sleep step clamp for if while surface "
             "texture image version ") &&
         shape_hint_of(name) == ShapeHint::none;
}

bool declares(std::string_view heading) {
  return !heading.empty() && mentions(heading, " let var val const mut static local auto final ");
}

bool is_filler(std::string_view word) {
  return is_among(lower_case(word), " new debug info warn warning error trace verbose log cast ");
}

bool names_a_shape(std::string_view name) {
  return mentions(name,
                  " shape polygon poly body id name object group label part entity collider ring path ");
}

}  // namespace sat::paste
