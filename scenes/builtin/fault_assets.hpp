// What there is to know about each fault: its symptom, cause and fix, and a scene that shows it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/evidence/query.hpp"
#include "core/faults/catalogue.hpp"
#include "scenes/model/scene.hpp"

namespace sat {

// A ray or a swept shape, to be cast at the bodies of a scene.
struct WitnessCast {
  Segment path;
  std::optional<Shape> swept;  // about the path's start; none for a ray

  Query query_at(PlacedShape target) const;
  bool operator==(const WitnessCast&) const = default;
};

// Where in the platformer a character feels a fault.
struct WitnessWalk {
  Vec2 start{};
  std::string task;  // what to do from there, and what to see
};

struct FaultEntry {
  Fault fault{};
  std::string mistake;              // one line
  std::string symptom;              // what to see in the witness scene
  std::string cause;                // two sentences
  std::string fix;                  // a few lines of pseudocode, with no newline at the end
  std::vector<std::string> layers;  // those of the canvas that help to see it
  std::optional<WitnessCast> cast;  // for a fault of rays or sweeps
  std::optional<WitnessWalk> walk;  // for one that acts on a character
};

const FaultEntry& fault_entry(Fault fault);

// The fault is switched on in its settings. For a fault of the pair test, the first two bodies are the pair.
Scene witness_scene(Fault fault);
// The platformer, at the start of the fault's walk. It is the witness of a fault that has no other.
Scene walk_scene(Fault fault);

// A witness scene opens by this prefix and its fault's name, as in "fault:winding".
inline constexpr std::string_view witness_prefix = "fault:";
std::optional<Scene> witness_scene_named(std::string_view name);

// A starting point for the troubleshooter.
struct Symptom {
  struct Suspect {
    Fault fault{};
    std::string tell;  // how to tell it from the others
  };

  std::string title;
  std::vector<std::string> layers;  // those of the canvas that tell the suspects apart
  std::vector<Suspect> suspects;    // the likeliest first
};

const std::vector<Symptom>& symptoms();

}  // namespace sat
