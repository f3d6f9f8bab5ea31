// What expressions mean. The values are the game's, where implementations differ.

#include <set>

#include "molang/bytecode.hpp"
#include "molang/evaluate.hpp"

namespace tactus::test {
namespace {

using Cases = std::initializer_list<std::pair<const char*, double>>;

void expect_values(Cases cases, const Variables& variables = {}) {
  for (const auto& [expression, expected] : cases) {
    EXPECT_NEAR(value_of(expression, variables), expected, 1e-9) << expression;
  }
}

TEST(Molang, FollowsTheGameWhereOthersDiffer) {
  expect_values({{"1/0", 0},
                 {"1||0&&0", 1},
                 {"1?0?5:6:7", 6},
                 {"3>2>1", 0},
                 {"2&&3", 1},
                 {"1+1;", 0},
                 {"'A'=='a'", 0},
                 {"v.a.b=7;return v.a.b;", 7},
                 {".5+1", 1.5},
                 {"math.round(-2.5)", -3},
                 {"math.lerp(0,10,2)", 20},
                 {"math.lerprotate(10,350,0.25)", 5}});
}

TEST(Molang, DivisionAndSubtractionGroupLeftwards) {
  expect_values({{"64/8/2", 4}, {"v.a/v.b/v.c", 4}, {"v.a-v.b-v.c", 54}, {"v.a/v.b*v.c", 16}},
                {{"v.a", 64}, {"v.b", 8}, {"v.c", 2}});
}

TEST(Molang, AConditionalOnAnEqualityGivesItsArm) {
  expect_values({{"v.a==1?20:30", 20}, {"v.a==2?20:30", 30}, {"v.a==2?20:v.a==1?40:50", 40}},
                {{"v.a", 1}});
  expect_values({{"0 ? 5", 0}, {"1 ? 5", 5}, {"0 ? 1 : 0 ? 2 : 3", 3}});
}

TEST(Molang, OperatorsBindInOrder) {
  expect_values({{"2+3*4", 14},
                 {"-2*-3", 6},
                 {"!0+1", 2},
                 {"!(0+1)", 0},
                 {"1<2==1", 1},
                 {"2==1+1&&3!=3", 0},
                 {"2<=2&&2>=3||4>3", 1},
                 {"v.unset ?? 1 ? 4 : 5", 4},
                 {"7%4*2", 6},
                 {"-7%4", -3},
                 {"2*3^2", 18},
                 {"2^-1", 0.5},
                 {"+3", 3}});
}

TEST(Molang, TakesEverySpelling) {
  expect_values({{"MATH.Sin(90) + Math.PI - math.pi", 1},
                 {"Query.Speed + Q.SPEED + q.speed()", 6},
                 {"Variable.X = 2; RETURN v.x + V.X;", 4},
                 {"temp.x = 2; return T.x;", 2},
                 {"context.slot + c.slot", 6},
                 {"1.5f + 1. + 1e3 + 2.5E-1", 1002.75},
                 {"TRUE + true + false", 2},
                 {" 1\r\n+\t2\xC2\xA0", 3},
                 {"5.453388e-18 == 0", 1},
                 {"sin(90) + pi - math.pi + ln(E)", 2},
                 {"", 0}},
                {{"query.speed", 2}, {"c.slot", 3}});
}

TEST(Molang, TakesSeveralStatements) {
  expect_values({{"v.a = 2; v.b = v.a * 3; return v.a + v.b;", 8},
                 {"v.a = 2; v.b = v.a * 3; return v.a + v.b", 8},
                 {"v.t = 90; math.sin(v.t)", 1},
                 {"v.t = 90; math.sin(v.t);", 1},
                 {"v.t = 90;", 0},
                 {"return 1; return 2;", 1},
                 {"v.a = v.b = 4; return v.a + v.b;", 8},
                 {"v.a = 1; v.a ? {return 5;} : {return 6;}; return 7;", 5},
                 {"v.a ? {v.b = 5;}; return v.b + 1;", 1},
                 {"v.a = 1; return v.a + (v.a = 10) + v.a;", 21}});
}

TEST(Molang, LogicDoesNotRunWhatItDoesNotNeed) {
  expect_values({{"v.no && (v.x = 5); return v.x;", 0},
                 {"v.yes || (v.x = 5); return v.x;", 0},
                 {"v.yes && (v.x = 5); return v.x;", 5},
                 {"v.yes ?? (v.x = 5); return v.x;", 0}},
                {{"v.yes", 2}});
}

TEST(Molang, AStoredZeroIsSet) {
  expect_values({{"v.x ?? 3", 3},
                 {"v.x = 0; return v.x ?? 3;", 0},
                 {"(v.x ?? v.y) ?? 3", 3},
                 {"t.x ?? v.y ?? 4", 4},
                 {"v.y = 2; return t.x ?? v.y ?? 4;", 2}});
}

TEST(Molang, StringsOnlyCompare) {
  expect_values({{"'a b;' == 'a b;'", 1}, {"'a' != 'b'", 1}, {"v.s = 'x'; return v.s == 'x';", 1}});
  molang::Memory memory(must(compile("q.property('my:Kind') == 'Red' ? 1 : q.property('other')")));
  must(memory.set("query.property('other')", 5));
  EXPECT_EQ(memory.evaluate(0), 5);
  must(memory.set("Q.Property( 'my:Kind' )", molang::Number::of_text("Red")));
  EXPECT_EQ(memory.evaluate(0), 1);
}

TEST(Molang, StructsAreCopiedWhole) {
  expect_values({{"v.a.x = 1; v.a.y.z = 2; v.b = v.a; v.a.x = 9; return v.b.x * 10 + v.b.y.z;", 12},
                 {"v.a.x = 3; t.b = v.a; return t.b.x;", 3}});
}

TEST(Molang, VariablesLastAndTemporariesDoNot) {
  molang::Memory memory(must(compile("v.n = v.n + 1; t.n = t.n + 1; return v.n * 10 + t.n;")));
  EXPECT_EQ(memory.evaluate(0), 11);
  EXPECT_EQ(memory.evaluate(0), 21);
  EXPECT_EQ(memory.get("variable.n"), molang::Number(2));
}

TEST(Molang, Loops) {
  expect_values(
      {{"loop(10, {v.n = v.n + 2;}); return v.n;", 20},
       {"loop(2.1, {v.n = v.n + 1;}); return v.n;", 3},
       {"loop(-1, {v.n = 1;}); return v.n;", 0},
       {"loop(5000, {v.n = v.n + 1;}); return v.n;", 1024},
       {"loop(10, {v.n = v.n + 1; v.n == 4 ? break;}); return v.n;", 4},
       {"loop(6, {t.i = t.i + 1; t.i % 2 ? continue; v.n = v.n + t.i;}); return v.n;", 12},
       {"loop(3, {loop(9, {v.n = v.n + 1; break;}); v.n = v.n + 10;}); return v.n;", 33},
       {"loop(9, {v.n = v.n + 1; v.n > 2 ? {return v.n;};}); return -1;", 3}});
}

TEST(Molang, ListsAndOtherEntitiesComeFromTheHost) {
  expect_values({{"for_each(t.e, q.near, {v.sum = v.sum + t.e->q.health;}); return v.sum;", 30},
                 {"for_each(t.e, q.near, {t.e == 3 ? continue; v.n = v.n + 1;}); return v.n;", 1},
                 {"q.near[1]->q.health", 20},
                 {"q.near[3] * 10 + q.near[-5]", 31},
                 {"v.nobody->q.health + 99->q.health", 0},
                 {"q.near[0]->v.mark = 4; return 1->v.mark + 3->v.mark;", 4}},
                {{"q.near", 2},
                 {"q.near[0]", 1},
                 {"q.near[1]", 3},
                 {"1->q.health", 10},
                 {"3->q.health", 20}});
}

TEST(Molang, FunctionsAtTheirEdges) {
  expect_values({{"math.round(2.5)", 3},
                 {"math.trunc(-2.7)", -2},
                 {"math.ceil(-2.7) + math.floor(-2.2)", -5},
                 {"math.mod(-7, 4)", -3},
                 {"math.mod(7, 0)", 0},
                 {"math.sign(0)", -1},
                 {"math.copy_sign(-3, 2)", 3},
                 {"math.clamp(5, 9, 1)", 1},
                 {"math.inverse_lerp(2, 6, 7)", 1.25},
                 {"math.hermite_blend(2)", -4},
                 {"math.min_angle(180)", -180},
                 {"math.min_angle(-541)", 179},
                 {"math.asin(1.0001) + math.acos(-2)", 270},
                 {"math.atan2(0, -1)", 180},
                 {"math.sqrt(-1) + math.ln(0) + math.pow(-8, 0.5)", 0},
                 {"math.pow(-2, 3)", -8},
                 {"1 / 0.0000001", 0},
                 {"0.1 + 0.2 == 0.3", 1},
                 {"math.floor(3 / 60 * 20)", 1},
                 {"q.approx_eq(v.x, 0, 0) + q.approx_eq(v.x, 1)", 1},
                 {"q.any(v.n = v.n + 1, 5, q.all(v.x, 1), 1)", 1},
                 {"q.in_range(2, 1, 3) + q.any(2, 1, 2) + q.all(2, 2, 1)", 2}});
}

TEST(Molang, ListsTheNamesThatItNeeds) {
  const molang::Program program =
      must(compile("t.x = q.anim_time + Q.Speed; v.b = v.a + c.hand; return this + t.x;"));
  std::vector<std::string> names;
  for (const auto& [text, is_assigned] : program.names()) {
    names.push_back(text + (is_assigned ? "=" : ""));
  }
  EXPECT_EQ(names,
            std::vector<std::string>({"context.hand", "query.speed", "variable.a", "variable.b="}));
  EXPECT_EQ(must(program.find("q.other")), std::nullopt);
  EXPECT_TRUE(fails_with(program.find("1 + 2"), "is not the name"));
}

TEST(Molang, ConstantsAreFolded) {
  const auto size_of = [](const char* text) {
    return must(compile(text)).data().instructions.size();
  };
  EXPECT_EQ(size_of("math.sin(30) * (2 > 1 ? math.pi : q.x) + 4"), size_of("1"));
  EXPECT_EQ(size_of("q.x * (360 / math.sqrt(4))"), size_of("q.x * 180"));
  EXPECT_GT(size_of("math.random(1, 2)"), size_of("1"));
}

TEST(Molang, RandomnessDependsOnlyOnSeedTimeAndPlace) {
  const std::string draw = "math.random(0, 1)";
  const double first = value_of(draw, {{"q.random_seed", 1}, {"q.life_time", 2}});
  EXPECT_EQ(value_of(draw, {{"q.random_seed", 1}, {"q.life_time", 2}}), first);
  EXPECT_NE(value_of(draw, {{"q.random_seed", 2}, {"q.life_time", 2}}), first);
  EXPECT_NE(value_of(draw, {{"q.random_seed", 1}, {"q.life_time", 3}}), first);
  EXPECT_NE(value_of(draw + " - " + draw), 0);
}

TEST(Molang, DiceAreFair) {
  const std::vector<std::string> random{"math.random_integer(1, 6)", "math.random(2, 4)",
                                        "math.die_roll_integer(3, 1, 2)", "math.die_roll(4, 0, 1)"};
  molang::Memory memory(must(molang::Program::compile(random)));
  constexpr int throws = 6000;
  std::map<double, int> faces;
  std::set<double> totals;
  double sum = 0;
  for (int seed = 0; seed < throws; ++seed) {
    must(memory.set("query.random_seed", seed));
    ++faces[real_of(memory.evaluate(0))];
    totals.insert(real_of(memory.evaluate(2)));
    sum += real_of(memory.evaluate(1)) + real_of(memory.evaluate(3));
  }
  for (int face = 1; face <= 6; ++face) {
    EXPECT_NEAR(faces[face], throws / 6.0, 120);
  }
  EXPECT_EQ(totals, std::set<double>({3, 4, 5, 6}));
  EXPECT_NEAR(sum / throws, 3 + 2, 0.05);
}

}  // namespace
}  // namespace tactus::test
