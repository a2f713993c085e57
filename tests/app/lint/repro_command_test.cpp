#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace sat::test {
namespace {

// The squares overlap by 0.25 along both x and y, so two normals are right. The name tries to end a string.
constexpr std::string_view squares_scene = R"({"satscope": 1, "settings": {"epsilon": 0.5}, "bodies": [
  {"position": [0.1, 0.30000000000000004], "angle": 0.7, "shapes": [{"type": "circle", "center": [0, 0], "radius": 1}]},
  {"name": "\"); \\\n", "shapes": [{"type": "polygon", "vertices": [[0, 0], [1, 0], [1, 1], [0, 1]]}]},
  {"position": [0.75, 0.75], "shapes": [{"type": "polygon", "vertices": [[0, 0], [1, 0], [1, 1], [0, 1]]}]}]})";

std::string exported_squares(const std::string& format) {
  return run_satscope({"repro", "-", "--pair", "1", "2", "--as", format}, squares_scene).out;
}

// Puts `answer` in place of the line that holds `placeholder`.
std::string answering(std::string program, const std::string& placeholder, const std::string& answer) {
  const std::size_t start = program.find(placeholder);
  return program.replace(start, program.find('\n', start) - start, answer);
}

TEST(Repro, ASceneKeepsEveryBit) {
  const auto scene =
      nlohmann::json::parse(run_satscope({"repro", "-", "--pair", "2", "0"}, squares_scene).out);
  const auto original = nlohmann::json::parse(squares_scene);
  ASSERT_EQ(scene["bodies"].size(), 2U);
  for (const char* field : {"position", "angle", "shapes"})
    EXPECT_EQ(scene["bodies"][1][field], original["bodies"][0][field]);
  EXPECT_EQ(scene["settings"]["epsilon"], 0.5);
}

TEST(Repro, APairLineHoldsTheAnswerThatPairGives) {
  const std::string line = exported_squares("pair");
  const auto expected = nlohmann::json::parse(line)["expect"];
  EXPECT_EQ(expected["depth"], 0.25);
  const auto answer = nlohmann::json::parse(run_satscope({"pair"}, line).out);
  for (const char* field : {"colliding", "normal", "depth"}) EXPECT_EQ(answer[field], expected[field]);
}

TEST(Repro, CanBeTakenAtALaterStep) {
  const auto scene = nlohmann::json::parse(run_satscope({"repro", "-", "--at-step", "3"}, squares_scene).out);
  const auto start = nlohmann::json::parse(run_satscope({"repro", "-"}, squares_scene).out);
  EXPECT_NE(scene["bodies"][0]["position"], start["bodies"][0]["position"]);
  EXPECT_EQ(run_satscope({"repro", "-", "--pair", "0", "3"}, squares_scene).status, 2);
}

bool lacks_program(const std::string& name) {
  return run_program({"sh", "-c", "command -v " + name}).status != 0;
}

// `contact` has N for the normal's two numbers and D for the depth. `script` runs the file in its folder.
void expect_test_judges(const std::string& format, const std::string& file, const std::string& script,
                        const std::string& placeholder, const std::string& contact) {
  const TempDir dir;
  const std::string program = exported_squares(format);
  const auto verdict = [&](const std::string& depth, const std::string& normal) {
    std::string answer = contact;
    answer.replace(answer.find('D'), 1, depth).replace(answer.find('N'), 1, normal);
    dir.write(file, answering(program, placeholder, answer));
    const Outcome outcome = run_program({"env", "-C", dir.path(), "sh", "-c", script + " " + file});
    EXPECT_EQ(outcome.status == 0, outcome.out.ends_with("passed\n")) << outcome.err;
    return outcome.out;
  };
  EXPECT_THAT(verdict("0.25", "1, 0"), testing::EndsWith("passed\n"));
  EXPECT_THAT(verdict("0.25", "0, 1"), testing::EndsWith("passed\n"));
  EXPECT_THAT(verdict("0.25", "-1, 0"), testing::HasSubstr("wrong normal"));
  EXPECT_THAT(verdict("0.3", "1, 0"), testing::HasSubstr("wrong depth"));
}

TEST(Repro, ThePythonTestPassesRightAnswersAndFailsWrongOnes) {
  expect_test_judges("python", "repro.py", "python3", "raise NotImplementedError",
                     "return Contact(True, D, (N))");
}

TEST(Repro, TheJavaScriptTestPassesRightAnswersAndFailsWrongOnes) {
  expect_test_judges("javascript", "repro.js", "node", "throw new Error", "return contact(true, D, [N]);");
}

TEST(Repro, TheCSharpTestPassesRightAnswersAndFailsWrongOnes) {
  if (lacks_program("mcs")) GTEST_SKIP() << "needs the package mono-mcs";
  expect_test_judges("csharp", "repro.cs", "mcs repro.cs && mono repro.exe",
                     "throw new NotImplementedException", "return MakeContact(true, D, P(N));");
}

TEST(Repro, TheGDScriptTestPassesRightAnswersAndFailsWrongOnes) {
  if (lacks_program("godot3-server")) GTEST_SKIP() << "needs the package godot3-server";
  expect_test_judges("gdscript", "repro.gd", "HOME=$PWD timeout 20 godot3-server -s", "return null",
                     "return contact(true, D, [N])");
}

TEST(Repro, TheCppTestPassesRightAnswersAndFailsWrongOnes) {
  const TempDir dir;
  const std::string source = answering(exported_squares("cpp"), "throw std::logic_error",
                                       R"(return {true, 0.25, {0, std::getenv("FLIP") ? -1.0 : 1.0}};)");
  const Outcome built =
      run_program({"c++", "-std=c++17", dir.write("repro.cpp", source), "-o", dir.path("repro")});
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_EQ(run_program({dir.path("repro")}).out, "passed\n");
  EXPECT_EQ(run_program({"env", "FLIP=1", dir.path("repro")}).status, 1);
}

}  // namespace
}  // namespace sat::test
