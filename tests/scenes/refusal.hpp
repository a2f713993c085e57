#pragma once

#include <gtest/gtest.h>

#include <string>

#include "scenes/io/input_error.hpp"
#include "scenes/load/load.hpp"

namespace sat::test {

// Whether `act` throws an InputError whose message has these words.
template <class Act>
testing::AssertionResult refuses(const Act& act, const std::string& words) {
  try {
    act();
  } catch (const InputError& error) {
    if (std::string(error.what()).find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "expected \"" << words << "\" in: " << error.what();
  }
  return testing::AssertionFailure() << "accepted, where a refusal with \"" << words << "\" was expected";
}

inline testing::AssertionResult refuses_text(const std::string& text, const std::string& file,
                                             const std::string& words) {
  Warnings warnings;
  return refuses([&] { load_text(text, file, warnings); }, words);
}

inline testing::AssertionResult refuses_source(const std::string& source, const std::string& words) {
  Warnings warnings;
  return refuses([&] { load_source(source, warnings); }, words);
}

}  // namespace sat::test
