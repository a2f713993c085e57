// Links: the name of a lesson, a scene or a fault in the query, or a whole scene in the fragment. See
// docs/links.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/io/warning_log.hpp"
#include "scenes/model/scene.hpp"

namespace sat::link {

inline constexpr int format = 1;
// How messages name a link, whose text is long and may be anyone's.
inline constexpr const char* display_name = "The link";
// Stands for the site's address where none is known. Only satscope itself opens such a link.
inline constexpr std::string_view no_site = "satscope:";

struct View {
  Vec2 center{};
  double zoom = 1;                  // pixels a unit
  Vec2 canvas{1, 1};                // in pixels
  std::vector<std::string> layers;  // those that are on
  bool operator==(const View&) const = default;
};

struct Packed {
  Scene scene;
  std::optional<std::array<std::size_t, 2>> pair;  // A and B, among the scene's bodies
  View view;
};

// At most one of `packed`, `lesson` and `scene` is there. The names are not yet known to name anything.
struct Link {
  std::optional<Packed> packed;
  std::string lesson;
  std::size_t step = 0;  // of the lesson, from 1; 0 for none
  std::string scene;     // a built-in's name, or "fault:" and a fault's
};

// Whether the text is one word that begins as a link does.
bool looks_like_link(std::string_view text);
// Throws InputError for one that is damaged, too long or of a later format.
Link read(std::string_view text, Warnings& warnings);

// Of a lesson or a packed scene. `site` is the page's address, or no_site. Throws InputError if the scene is
// too large for a link.
std::string write(std::string_view site, const Link& link);

}  // namespace sat::link
