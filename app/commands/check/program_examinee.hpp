// Delete this folder once the window includes app/check instead.
#pragma once

#include "app/check/child_program.hpp"
