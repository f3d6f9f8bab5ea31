// Molang's arithmetic beside the same in doubles.

#include <functional>
#include <numbers>

#include "molang/evaluate.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

TEST(MolangPrecision, FunctionsAgreeWithDoubles) {
  struct Case {
    const char* expression;
    double low;
    double high;
    double (*exact)(double, double);
  };
  const std::initializer_list<Case> cases{
      {"v.a * v.b", -1e6, 1e6, [](double a, double b) { return a * b; }},
      {"v.a / v.b", -100, 100, [](double a, double b) { return a / b; }},
      {"v.a % v.b", -100, 100, [](double a, double b) { return std::fmod(a, b); }},
      {"math.sin(v.a)", -1e4, 1e4, [](double a, double) { return std::sin(a * degree); }},
      {"math.cos(v.a)", -1e4, 1e4, [](double a, double) { return std::cos(a * degree); }},
      {"math.asin(v.a)", -1, 1, [](double a, double) { return std::asin(a) / degree; }},
      {"math.acos(v.a)", -1, 1, [](double a, double) { return std::acos(a) / degree; }},
      {"math.atan(v.a)", -50, 50, [](double a, double) { return std::atan(a) / degree; }},
      {"math.atan2(v.a, v.b)", -9, 9, [](double a, double b) { return std::atan2(a, b) / degree; }},
      {"math.sqrt(v.a)", 0, 1e12, [](double a, double) { return std::sqrt(a); }},
      {"math.sqrt(v.a)", 0, 1e-6, [](double a, double) { return std::sqrt(a); }},
      {"math.exp(v.a)", -20, 30, [](double a, double) { return std::exp(a); }},
      {"math.ln(v.a)", 1e-6, 1e9, [](double a, double) { return std::log(a); }},
      {"math.pow(v.a, v.b)", 0.01, 9, [](double a, double b) { return std::pow(a, b); }},
      {"math.round(v.a)", -9, 9, [](double a, double) { return std::round(a); }},
      {"math.min_angle(v.a)", -999, 999, [](double a, double) { return std::remainder(a, 360); }}};
  Random random(1);
  for (const auto& [expression, low, high, exact] : cases) {
    const molang::Program program = must(compile(expression));
    for (int trial = 0; trial < 300; ++trial) {
      const double a = random.between(low, high);
      const double b = random.between(low, high);
      const double found = real_of(memory_of(program, {{"v.a", a}, {"v.b", b}}).evaluate(0));
      ASSERT_NEAR(found, exact(a, b), 2e-8 + 2e-9 * std::abs(exact(a, b)))
          << expression << " of " << a << " and " << b;
    }
  }
}

double bounce_out(double t) {
  const auto arc = [&](double apex, double height) {
    return 7.5625 * std::pow(t - apex / 2.75, 2) + height;
  };
  if (t < 2 / 2.75) {
    return t < 1 / 2.75 ? arc(0, 0) : arc(1.5, 0.75);
  }
  return t < 2.5 / 2.75 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

/// The usual Penner curve that eases in. Within an in-out, two of them have other constants.
double penner(const std::string& curve, double t, bool is_half) {
  const double overshoot = 1.70158 * (is_half ? 1.525 : 1);
  const double period = is_half ? 0.45 : 0.3;
  const double growth = std::exp2(10 * t - 10);
  return std::map<std::string, double>{
      {"quad", t * t},
      {"cubic", std::pow(t, 3)},
      {"quart", std::pow(t, 4)},
      {"quint", std::pow(t, 5)},
      {"sine", 1 - std::cos(t * 90 * degree)},
      {"expo", growth},
      {"circ", 1 - std::sqrt(1 - t * t)},
      {"back", t * t * ((overshoot + 1) * t - overshoot)},
      {"elastic", -growth * std::sin((t - 1 - period / 4) * 360 * degree / period)},
      {"bounce", 1 - bounce_out(1 - t)}}
      .at(curve);
}

TEST(MolangPrecision, AllThirtyEasingsAgreeWithDoubles) {
  for (const std::string curve :
       {"quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce"}) {
    const auto eased = [&](const char* ends, double t) {
      return (value_of("math.ease_" + (ends + curve) + "(3, 7, v.t)", {{"v.t", t}}) - 3) / 4;
    };
    for (const double t : {0.04, 0.2, 0.37, 0.49, 0.6, 0.85, 0.97}) {
      const double both =
          t < 0.5 ? penner(curve, 2 * t, true) / 2 : 1 - penner(curve, 2 - 2 * t, true) / 2;
      EXPECT_NEAR(eased("in_", t), penner(curve, t, false), 1e-8) << curve << t;
      EXPECT_NEAR(eased("out_", t), 1 - penner(curve, 1 - t, false), 1e-8) << curve << t;
      EXPECT_NEAR(eased("in_out_", t), both, 1e-8) << curve << t;
    }
    EXPECT_EQ(eased("in_out_", 0), 0);
    EXPECT_EQ(eased("in_out_", 1), 1);
  }
}

TEST(MolangPrecision, ASmallConstantSurvivesALargeTime) {
  constexpr double year = 365 * 86'400;
  EXPECT_NEAR(value_of("q.life_time * 0.001", {{"q.life_time", year}}), 31'536, 1e-9);
  EXPECT_NEAR(value_of("math.sin(q.life_time * 0.005)", {{"q.life_time", year + 6000}}), 0.5, 1e-9);
}

TEST(MolangPrecision, OverflowSaturates) {
  const double most = value_of("1e30");
  EXPECT_EQ(most, 0x1p47);
  for (const char* text :
       {"1e9 * 1e9", "1e14 + 1e14", "math.exp(99)", "1e14 / 0.001", "10 ^ 400"}) {
    EXPECT_EQ(value_of(text), most) << text;
  }
  EXPECT_EQ(value_of("-1e14 * 1e14"), -most);
}

/// Text with only the brackets that it needs, and its value.
struct Formula {
  std::string text;
  double value = 0;
  int level = 9;

  [[nodiscard]] std::string within(int needed) const {
    return level >= needed ? text : '(' + text + ')';
  }
};

Formula random_formula(Random& random, int depth) {
  struct Operator {
    const char* symbol;
    int level;
    std::function<double(double, double)> apply;
  };
  static const std::vector<Operator> operators{
      {"||", 2, std::logical_or()}, {"&&", 3, std::logical_and()},
      {"==", 4, std::equal_to()},   {"!=", 4, std::not_equal_to()},
      {"<", 5, std::less()},        {">=", 5, std::greater_equal()},
      {">", 5, std::greater()},     {"<=", 5, std::less_equal()},
      {"+", 6, std::plus()},        {"-", 6, std::minus()},
      {"-", 6, std::minus()},       {"*", 7, std::multiplies()}};
  if (depth == 0 || random.below(6) == 0) {
    const std::uint64_t digit = random.below(4);
    return {(random.below(2) == 0 ? "v.n" : "") + std::to_string(digit),
            static_cast<double>(digit)};
  }
  const Formula a = random_formula(random, depth - 1);
  const Formula b = random_formula(random, depth - 1);
  switch (random.below(12)) {
    case 0:
      return {'-' + a.within(8), -a.value, 8};
    case 1:
      return {'!' + a.within(8), a.value == 0 ? 1.0 : 0.0, 8};
    case 2:
      return {a.within(7) + "/v.n2", a.value / 2, 7};
    case 3: {
      const Formula c = random_formula(random, depth - 1);
      return {a.within(2) + '?' + b.text + ':' + c.text, a.value != 0 ? b.value : c.value, 1};
    }
    case 4: {
      const Formula c = random_formula(random, depth - 1);
      return {"math.lerp(" + a.text + ',' + b.text + ",math.min(1," + c.text + "))",
              a.value + (b.value - a.value) * std::min(1.0, c.value)};
    }
    default:
      const auto& [symbol, level, apply] = operators[random.below(operators.size())];
      return {a.within(level) + symbol + b.within(level + 1), apply(a.value, b.value), level};
  }
}

TEST(MolangPrecision, RandomFormulasMeanWhatTheySay) {
  Random random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const Formula formula = random_formula(random, 5);
    ASSERT_EQ(value_of(formula.text, {{"v.n1", 1}, {"v.n2", 2}, {"v.n3", 3}}), formula.value)
        << formula.text;
  }
}

}  // namespace
}  // namespace tactus::test
