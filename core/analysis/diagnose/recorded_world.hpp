// A recording seen as a World, so that painters, the inspector and breakpoints work on it.
#pragma once

#include <vector>

#include "core/dynamics/world.hpp"
#include "core/evidence/recorded_frame.hpp"

namespace sat::diagnose {

// The body's definition with its recorded pose and velocities. Unnamed, it takes its id as its name.
BodyDef describe(const RecordedBody& body);

// In the worlds below, the body in a slot always has this id.
BodyId recorded_body_id(std::uint32_t slot);

// The frame's bodies, with their true contacts detected.
World world_of(const RecordedFrame& frame, const Settings& settings);

// Turns the world of the frame `shown` into that of `wanted`, cheaply if only poses differ.
void show_frame(World& world, const RecordedFrame& shown, const RecordedFrame& wanted);

// The contacts that the engine claimed. A normal or depth that it left out is zero.
std::vector<ContactView> claimed_contacts(const RecordedFrame& frame);

}  // namespace sat::diagnose
