#include "scenes/formats/pairs/protocol.hpp"
#include "tests/app/check/check_run.hpp"

namespace sat::test {
namespace {

struct AdapterRuntime {
  std::string language;
  std::string file;
  std::string build;  // shell commands, run in the file's folder
  std::string run;
  // What a user might write, for boxes only. Each works along x alone, and uses all that it is given.
  std::string pair_test;  // a plain yes or no
  std::string ray_test;
  std::string endless_ray_test;
  std::string swept_test;
  std::string mover;  // gives the gap to the second obstacle, and its one_way times the move
};

void PrintTo(const AdapterRuntime& runtime, std::ostream* out) { *out << runtime.language; }

// All but the line's indentation.
void replace_line_with(std::string& source, std::string_view mark, const std::string& code) {
  const std::size_t at = source.find(mark);
  ASSERT_NE(at, std::string::npos) << mark;
  const std::size_t start = source.find_first_not_of(" \t", source.rfind('\n', at) + 1);
  source.replace(start, source.find('\n', at) - start, code);
}

class Adapters : public testing::TestWithParam<AdapterRuntime> {
 protected:
  void SetUp() override {
    const std::string tool = words_of(GetParam().build + ' ' + GetParam().run)[0];
    if (run_program({"sh", "-c", "command -v " + tool}).status != 0)
      GTEST_SKIP() << tool << " is not installed";
  }

  static std::string printed() { return run_satscope({"adapter", GetParam().language}).out; }

  // Returns the command that runs it.
  std::vector<std::string> build(const std::string& source) const {
    folder_.write(GetParam().file, source);
    const auto in_folder = [this](const std::string& command) {
      return std::vector<std::string>{"sh", "-c", "cd \"$0\"; " + command, folder_.path()};
    };
    const Outcome built = run_program(in_folder(GetParam().build));
    EXPECT_EQ(built.status, 0) << built.out << built.err;
    return in_folder(GetParam().run);
  }

  // One at a time, as `check` asks, since Godot 3 drops whatever else is waiting on its input.
  AnswerLine ask(const std::vector<std::string>& command, const Query& query) {
    return ask(command, pair_case_of(query));
  }
  AnswerLine ask(const std::vector<std::string>& command, const PairCase& query) {
    const Outcome outcome = run_program(command, query_line(query, ++id_) + '\n');
    const std::size_t start = outcome.out.find("{\"id\"");
    const std::string line = outcome.out.substr(std::min(start, outcome.out.size()));
    const AnswerLine read = read_answer_line(line.substr(0, line.find('\n')), query.form);
    EXPECT_EQ(read.id, id_) << outcome.out << outcome.err;
    return read;
  }

  const PlacedShape near_box_{make_box(1, 1, {-1, 0}), {}};
  const PlacedShape far_box_{make_box(1, 1, {3, 0}), {}};
  const Query ray_ = Query::ray({-2, 1e-9}, {8, 0}, far_box_);
  const Query endless_ray_ = Query::ray({-2, 0}, {0.5, 0}, far_box_, true);
  const Query sweep_{near_box_, far_box_, QueryForm::sweep, {8, 0}};
  const PairCase move_ =
      move_case_of({near_box_.shape, {8, 3}, {{Capsule{{9, 9}, {9, 12}, 1}}, {far_box_.shape, Vec2{0, -1}}}});

 private:
  TempDir folder_;
  int id_ = 0;
};

TEST_P(Adapters, PassTheCheckAsPrintedAndSkipTheRest) {
  const std::vector<std::string> command = build(printed());
  const CheckRun run("--count 200 --timeout 60", command);
  EXPECT_EQ(run.outcome.status, 0) << run.outcome.out << run.outcome.err;
  EXPECT_FALSE(run.says("buffers") || run.says("gave no"));
  for (const Query& query : {ray_, endless_ray_, sweep_})
    EXPECT_EQ(ask(command, query).kind, AnswerLine::Kind::skip);
  EXPECT_EQ(ask(command, move_).kind, AnswerLine::Kind::skip);
}

TEST_P(Adapters, SayWhatTheUsersFunctionsGiveAndNoMore) {
  std::string source = printed();
  replace_line_with(source, "For boxes:", GetParam().pair_test);
  replace_line_with(source, "your ray test", GetParam().ray_test);
  replace_line_with(source, "your endless ray test", GetParam().endless_ray_test);
  replace_line_with(source, "your swept test", GetParam().swept_test);
  replace_line_with(source, "your mover", GetParam().mover);
  const std::vector<std::string> command = build(source);
  const auto claim = [&](const Query& query) {
    const AnswerLine read = ask(command, query);
    EXPECT_EQ(read.kind, AnswerLine::Kind::answer) << read.problem;
    return read.claim;
  };
  EXPECT_EQ(claim({near_box_, far_box_}), Claim{false});
  EXPECT_EQ(claim({far_box_, far_box_}), Claim{true});
  EXPECT_EQ(claim(ray_), (Claim{.colliding = true, .normal = Vec2{-1, 0}, .fraction = 0.5}));
  EXPECT_EQ(claim(endless_ray_), (Claim{.colliding = true, .fraction = 8}));
  EXPECT_EQ(claim(sweep_), (Claim{.colliding = true, .fraction = 0.25}));
  EXPECT_EQ(claim({near_box_, far_box_, QueryForm::sweep, {-8, 0}}), Claim{false});
  EXPECT_EQ(ask(command, move_).claim.moved, Vec2(2, -3));
}

INSTANTIATE_TEST_SUITE_P(
    , Adapters,
    testing::Values(
        AdapterRuntime{"c++", "adapter.cpp", "c++ -std=c++11 adapter.cpp -o adapter", "./adapter",
                       "if (a.is_box && b.vertices.size() == 4) return colliding(a.max.x >= b.min.x);",
                       "return hit(true).fraction((shape.min.x - from.x) / (to.x - from.x)).normal(-1, 0);",
                       "return hit(true).fraction((shape.min.x - from.x) / direction.x);",
                       "return impact(move.x > 0, (b.min.x - a.max.x) / move.x);",
                       "return moved(obstacles[1].min.x - a.max.x, obstacles[1].one_way.y * move.y);"},
        AdapterRuntime{"Python", "adapter.py", "", "python3 adapter.py",
                       "if 'min' in a: return a['max'][0] >= b['min'][0]",
                       "return dict(hit=True, fraction=(shape['min'][0] - start[0]) / (end[0] - start[0]), "
                       "normal=[-1, 0])",
                       "return dict(hit=True, fraction=(shape['min'][0] - start[0]) / direction[0])",
                       "return dict(toi=(b['min'][0] - a['max'][0]) / move[0] if move[0] > 0 else None)",
                       "return obstacles[1]['min'][0] - a['max'][0], obstacles[1]['one_way'][1] * move[1]"},
        AdapterRuntime{
            "javascript", "adapter.js", "", "node adapter.js", "if (a.min) return a.max[0] >= b.min[0];",
            "return {hit: true, fraction: (shape.min[0] - from[0]) / (to[0] - from[0]), normal: [-1, 0]};",
            "return {hit: true, fraction: (shape.min[0] - from[0]) / direction[0]};",
            "return {toi: move[0] > 0 ? (b.min[0] - a.max[0]) / move[0] : null};",
            "return [obstacles[1].min[0] - a.max[0], obstacles[1].one_way[1] * move[1]];"},
        AdapterRuntime{
            "csharp", "adapter.cs", "mcs adapter.cs", "mono adapter.exe",
            "if (a.IsBox && b.Vertices.Length == 8) return Colliding(a.Max[0] >= b.Min[0]);",
            "return Hit(true) + Fraction((shape.Min[0] - from[0]) / (to[0] - from[0])) + Normal(-1, 0);",
            "return Hit(true) + Fraction((shape.Min[0] - from[0]) / direction[0]);",
            "return Impact(move[0] > 0, (b.Min[0] - a.Max[0]) / move[0]);",
            "return Moved(obstacles[1].Min[0] - a.Max[0], obstacles[1].OneWay[1] * move[1]);"},
        AdapterRuntime{
            "java", "Adapter.java", "", "java Adapter.java",
            "if (a.isBox && b.vertices.length == 8) return colliding(a.max[0] >= b.min[0]);",
            "return hit(true) + fraction((shape.min[0] - from[0]) / (to[0] - from[0])) + normal(-1, 0);",
            "return hit(true) + fraction((shape.min[0] - from[0]) / direction[0]);",
            "return impact(move[0] > 0, (b.min[0] - a.max[0]) / move[0]);",
            "return moved(obstacles[1].min[0] - a.max[0], obstacles[1].oneWay[1] * move[1]);"},
        AdapterRuntime{"lua", "adapter.lua", "", "lua5.4 adapter.lua",
                       "if a.min then return a.max[1] >= b.min[1] end",
                       "return true, -1, 0, (shape.min[1] - from[1]) / (to[1] - from[1])",
                       "return true, nil, nil, (shape.min[1] - from[1]) / direction[1]",
                       "return move[1] > 0 and (b.min[1] - a.max[1]) / move[1]",
                       "return obstacles[2].min[1] - a.max[1], obstacles[2].one_way[2] * move[2]"},
        AdapterRuntime{"gdscript", "adapter.gd", "", "godot3-server -s adapter.gd",
                       "if a.has('min'): return rect(a).intersects(rect(b), true)",
                       "return {hit = true, fraction = (shape.min[0] - from.x) / (to.x - from.x), normal = "
                       "Vector2.LEFT}",
                       "return {hit = true, fraction = (shape.min[0] - from.x) / direction.x}",
                       "return {toi = (b.min[0] - a.max[0]) / move.x if move.x > 0 else null}",
                       "return Vector2(obstacles[1].min[0] - a.max[0], obstacles[1].one_way[1] * move.y)"}));

TEST(AdapterCommand, PrintsTheCaptureHeaderAndRefusesOtherNames) {
  EXPECT_EQ(run_satscope({"adapter", "capture"}).out,
            read_whole_file(source_path("assets/adapters/satscope_capture.h")));
  const Outcome unknown = run_satscope({"adapter", "cobol"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_NE(unknown.err.find("python, javascript, cpp"), std::string::npos);
}

}  // namespace
}  // namespace sat::test
