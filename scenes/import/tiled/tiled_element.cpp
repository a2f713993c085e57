#include "scenes/import/tiled/tiled_element.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "scenes/import/level/level_builder.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/packed_bytes.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

void each_word(std::string_view text, FunctionRef<void(std::string_view)> visit) {
  const auto parts = [](char c) { return c == ',' || is_blank(c); };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t begin = at;
    while (at < text.size() && !parts(text[at])) ++at;
    if (at > begin) visit(text.substr(begin, at - begin));
  }
}

std::string word_of(const json::Value& value) {
  if (value.is(json::Kind::object) || value.is(json::Kind::list) || value.is(json::Kind::null)) return "";
  return joined_name("", value.is(json::Kind::string) ? value.string() : value.source());
}

}  // namespace

Document::Document(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {
  if (!trimmed(text).starts_with('<')) {
    json_ = std::make_unique<json::Document>(text, file_);
    return;
  }
  const pugi::xml_parse_result result =
      xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result)
    throw InputError(file_, place_at(text, static_cast<std::size_t>(result.offset)),
                     "malformed XML: " + lower_case(result.description()));
}

Element Document::root() const {
  return json_ ? Element(*this, json_->root()) : Element(*this, xml_.document_element());
}

Element Document::top() const { return {*this, xml_.root()}; }

std::string Element::kind() const { return object_ ? text("type") : node_.name(); }

std::optional<double> Element::number(const char* key) const {
  const std::optional<json::Value> value = object_ ? field(key) : std::nullopt;
  if (value && !value->is(json::Kind::string)) return value->coordinate();
  const std::string word = text(key);
  if (word.empty()) return std::nullopt;
  const std::optional<double> parsed = parse_number(trimmed(word));
  if (!parsed) fail(fmt::format("expected a number for {}, but got {}", key, excerpt(word)));
  if (std::abs(*parsed) > max_coordinate) fail(fmt::format("{} is beyond the limit of 1e15", key));
  return parsed;
}

std::optional<std::int64_t> Element::integer(const char* key, std::int64_t low, std::int64_t high) const {
  const std::optional<double> value = number(key);
  if (!value) return std::nullopt;
  const auto whole = static_cast<std::int64_t>(*value);
  if (static_cast<double>(whole) != *value || whole < low || whole > high)
    fail(fmt::format("expected a whole number from {} to the limit of {} for {}, but got {}", low, high, key,
                     *value));
  return whole;
}

Vec2 Element::vector(const char* x_key, const char* y_key, Vec2 usual) const {
  return {number(x_key).value_or(usual.x), number(y_key).value_or(usual.y)};
}

std::string Element::text(const char* key) const {
  if (!object_) return node_.attribute(key).value();
  if (!key_.empty() && std::string_view(key) == "id") return key_;
  const std::optional<json::Value> value = field(key);
  return value ? value->string() : "";
}

std::string Element::word(const char* key) const {
  if (!object_) return joined_name("", node_.attribute(key).value());
  const std::optional<json::Value> value = field(key);
  return value ? word_of(*value) : "";
}

bool Element::marked(const char* key) const {
  if (!object_) return !node_.child(key).empty();
  const std::optional<json::Value> value = field(key);
  return value && (!value->is(json::Kind::boolean) || value->boolean());
}

std::optional<Element> Element::child(const char* key) const {
  if (!object_)
    return node_.child(key).empty() ? std::nullopt : std::optional(Element(*document_, node_.child(key)));
  const std::optional<json::Value> value = field(key);
  return value && value->is(json::Kind::object) ? std::optional(Element(*document_, *value)) : std::nullopt;
}

void Element::each(const char* xml_name, const char* json_name,
                   FunctionRef<void(const Element&)> visit) const {
  if (!object_) {
    for (const pugi::xml_node node : node_.children())
      if (node.type() == pugi::node_element && (*xml_name == 0 || std::string_view(xml_name) == node.name()))
        visit(Element(*document_, node));
    return;
  }
  const std::optional<json::Value> list = field(json_name);
  if (!list) return;
  if (!list->is(json::Kind::object)) {
    for (const json::Value item : list->items()) visit(Element(*document_, item));
    return;
  }
  const json::Object keyed = list->object();
  for (const json::Object::Member& member : keyed.members()) {
    Element element(*document_, member.value);
    element.key_ = member.key;
    visit(element);
  }
}

std::optional<Ring> Element::points(const char* key) const {
  if (!marked(key)) return std::nullopt;
  Ring ring;
  if (object_) {
    each("", key, [&ring](const Element& point) { ring.push_back(point.vector("x", "y")); });
    return ring;
  }
  std::size_t count = 0;
  each_word(node_.child(key).attribute("points").value(), [&](std::string_view word) {
    const std::optional<double> value = parse_number(word);
    if (!value) fail("expected a number among the points, but got " + excerpt(word));
    if (count++ % 2 == 0) {
      ring.emplace_back(*value, 0);
    } else {
      ring.back().y = *value;
    }
  });
  if (count % 2 != 0) fail("the last of the points has no y");
  return ring;
}

std::vector<Property> Element::properties() const {
  const std::optional<Element> holder = child("properties");
  if (object_ && holder) return holder->members();
  std::vector<Property> properties;
  holder.value_or(*this).each("property", "properties", [&](const Element& property) {
    properties.push_back({property.word("name"), property.word("value")});
  });
  return properties;
}

std::vector<Property> Element::members() const {
  std::vector<Property> members;
  if (object_)
    for (const json::Object::Member& member : object_->members())
      members.push_back({joined_name("", member.key), word_of(member.value)});
  return members;
}

std::uint32_t Element::tile_id_in(std::string_view word) const {
  std::int64_t id = 0;
  const char* first = word.data();
  const auto [end, error] = std::from_chars(first, first + word.size(), id);
  // Some exporters print flipped tiles as negative numbers.
  if (error != std::errc{} || end != first + word.size() || id < INT32_MIN || id > UINT32_MAX)
    fail("expected a tile's id, but got " + excerpt(word));
  return static_cast<std::uint32_t>(id);
}

std::vector<std::uint32_t> Element::listed_tiles(const std::string& encoding) const {
  std::vector<std::uint32_t> ids;
  const auto add = [&](std::string_view word) { ids.push_back(tile_id_in(word)); };
  if (object_) {
    for (const json::Value item : object_->at("data").items()) add(item.source());
  } else if (encoding == "csv") {
    each_word(node_.text().get(), add);
  } else if (encoding.empty()) {
    for (const pugi::xml_node tile : node_.children("tile")) add(tile.attribute("gid").as_string("0"));
  } else {
    fail("unknown encoding " + excerpt(encoding));
  }
  return ids;
}

std::vector<std::uint32_t> Element::tiles(const Element& format, std::size_t count,
                                          std::size_t& budget) const {
  if (count > budget / 4)
    fail(fmt::format("the tile layers are larger, decompressed, than the limit of {} MiB",
                     limits::decompressed_bytes / limits::mebibyte));
  budget -= 4 * count;
  const std::string encoding = format.text("encoding");
  std::vector<std::uint32_t> ids;
  if (object_ ? object_->at("data").is(json::Kind::string) : encoding == "base64") {
    const std::string encoded = object_ ? text("data") : node_.text().get();
    const std::string compression = format.text("compression");
    std::string bytes;
    try {
      bytes = unpacked(from_base64(encoded), compression, 4 * count);
    } catch (const std::runtime_error& error) {
      fail(error.what());
    }
    ids = little_endian_words(bytes);
  } else {
    ids = listed_tiles(encoding);
  }
  // An infinite map's empty layer has a size, and no chunks.
  if (ids.size() != count && !ids.empty())
    fail(fmt::format("expected {} tiles, but got {}", count, ids.size()));
  return ids;
}

const std::string& Element::file() const { return document_->file_; }

std::string Element::place() const {
  if (object_) return object_->value().place();
  const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node_.offset_debug(), 0));
  return fmt::format("line {}", line_at(document_->text_, offset));
}

void Element::fail(const std::string& cause) const { throw InputError(file(), place(), cause); }

}  // namespace sat::tiled
