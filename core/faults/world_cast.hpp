// A ray or a swept shape against every body of a world, as a program with a fault would cast it.
#pragma once

#include "core/dynamics/world.hpp"
#include "core/evidence/claim.hpp"
#include "core/evidence/query.hpp"
#include "core/faults/catalogue.hpp"

namespace sat::faults {

// Each shape in turn takes the place of the query's B.
Claim nearest_hit(const World& world, Query query, std::optional<Fault> fault, BodyId ignored = {});

bool same_hit(const Claim& one, const Claim& other);

}  // namespace sat::faults
