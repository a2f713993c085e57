#include "scenes/builtin/recorders.hpp"

#include <array>

#include "assets/assets.hpp"

namespace sat {
namespace {

constexpr std::string_view script_writer = "recorders/capture_writer.js";
constexpr std::string_view c_writer = "recorders/capture_writer.h";

constexpr std::array recorder_table{
    Recorder{"pygame", "pygame", "recorders/satscope_pygame.py"},
    Recorder{"love", "LÖVE", "recorders/satscope_love.lua"},
    Recorder{"godot3", "Godot 3", "recorders/satscope_godot3.gd"},
    Recorder{"godot4", "Godot 4", "recorders/satscope_godot4.gd"},
    Recorder{"phaser", "Phaser", "recorders/satscope_phaser.js", script_writer},
    Recorder{"matter", "Matter.js", "recorders/satscope_matter.js", script_writer},
    Recorder{"planck", "Planck.js", "recorders/satscope_planck.js", script_writer},
    Recorder{"box2d2", "Box2D 2", "recorders/satscope_box2d2.h", c_writer},
    Recorder{"box2d3", "Box2D 3", "recorders/satscope_box2d3.h", c_writer},
    Recorder{"chipmunk", "Chipmunk", "recorders/satscope_chipmunk.h", c_writer},
    Recorder{"capture", "My own, in C or C++", "adapters/satscope_capture.h"},
};

}  // namespace

std::string Recorder::source() const {
  return std::string(writer.empty() ? "" : asset(std::string(writer))) +
         std::string(asset(std::string(asset_name)));
}

std::span<const Recorder> recorders() { return recorder_table; }

}  // namespace sat
