// Expressions that are wrong, or that would run away.

#include "molang/evaluate.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

std::string times(const std::string& text, int count) {
  std::string all;
  for (int done = 0; done < count; ++done) {
    all += text;
  }
  return all;
}

TEST(BadMolang, AnErrorGivesItsColumnAndCause) {
  const std::initializer_list<std::array<const char*, 3>> cases{
      {"1 + * 2", "column 5 of", "expected a value, not \"*\""},
      {"math.sin(q.x", "column 13 of", "expected \")\", not the end"},
      {"2 3", "column 3 of", "expected an operator"},
      {"'é' == 'x", "column 8 of", "no closing quote"},
      {"v.a = 1;\n v.b = $;", "line 2, column 8 of", "expected a value"},
      {"1 + math.sine(1)", "column 5 of", "no function named \"math.sine\""},
      {"math.clamp(1, 2)", "column 1 of", "takes 3 arguments"},
      {"q.x = 1;", "column 1 of", "only a variable or a temporary"},
      {"c.x = 1;", "column 1 of", "only a variable or a temporary"},
      {"1 ? break", "column 5 of", "outside any loop"},
      {"1.2.3", "column 1 of", "is not a number"},
      {"v. + 1", "column 1 of", "not a whole name"},
      {"v.e->3", "column 6 of", "must lead to a query or a variable"}};
  for (const auto& [expression, place, cause] : cases) {
    EXPECT_TRUE(fails_with(compile(expression), place));
    EXPECT_TRUE(fails_with(compile(expression), cause));
  }
}

TEST(BadMolang, DepthIsBounded) {
  EXPECT_EQ(value_of(times("(", 200) + "v.x + 1" + times(")", 200)), 1);
  for (const char* opening :
       {"(", "{", "-", "!", "math.abs(", "v.x = ", "1 ? ", "q.a[", "return "}) {
    EXPECT_TRUE(fails_with(compile(times(opening, 5000) + "1"), "nested more than 256")) << opening;
  }
  for (const char* link : {"+v.x", "->v.x", "&&v.x"}) {
    EXPECT_TRUE(fails_with(compile("v.x" + times(link, 9000)), "too long a chain")) << link;
  }
  EXPECT_TRUE(fails_with(compile(times("1;", 40'000)), "limit is 65536"));
}

TEST(BadMolang, StepsAreBounded) {
  const std::string nested = times("loop(1024, {", 6) + "v.n = v.n + 1;" + times("});", 6);
  molang::Memory memory(must(compile(nested + "return 1;")));
  EXPECT_EQ(memory.evaluate(0), 0);
  EXPECT_GT(real_of(memory.get("v.n").value()), 1024);
  EXPECT_LT(real_of(memory.get("v.n").value()), 1 << 20);

  EXPECT_EQ(value_of("math.die_roll(1e12, 1, 1)"), 1024);
  EXPECT_LT(value_of(times("math.die_roll(1024, 1, 1) + ", 500) + "0"), 1 << 18);
}

TEST(BadMolang, NamesAreBounded) {
  std::string many;
  for (int name = 0; name < 4100; ++name) {
    many += "v.a" + std::to_string(name) + "=1;";
  }
  EXPECT_TRUE(fails_with(compile(many), "more than 4096"));
  EXPECT_EQ(value_of("v.a.b = 1; v.a.c = v.a; v.a.d = v.a; return v.a.c.b;"), 1);
}

/// Under the sanitizers, this is what shows that the bytecode stays within its cells.
TEST(BadMolang, MutatedTextCompilesOrIsRefused) {
  const std::vector<std::string> seeds{
      "math.sin(q.anim_time * 360) * -12.5e1 / v.x % 3 ^ v.y",
      "v.a.b = 'x'; t.c = v.a; return t.c.b ?? (v.d ? {1;} : this);",
      "loop(v.x, {t.i = t.i + 1; t.i > 3 ? break : continue;});",
      "for_each(t.e, q.l, {loop(2, {t.e->v.x = 1;});});",
      "q.l[v.x] + q.any(1, v.y, q.p('a', 2).z) && !math.lerp(1, v.y, math.die_roll(3, 1, 2)) || 0",
      "math.ease_in_elastic(v.x, math.pow(v.y, v.x), math.atan2(math.exp(v.x), math.ln(v.y)))"};
  const std::uint64_t count = fuzz_rounds(8000);
  Random random(1);
  std::uint64_t compiled = 0;
  for (std::uint64_t round = 0; round < count; ++round) {
    std::string text = seeds[random.below(seeds.size())];
    for (std::uint64_t left = 1 + random.below(2); left > 0; --left) {
      const std::string& donor = seeds[random.below(seeds.size())];
      const std::size_t from = random.below(donor.size());
      const std::string piece = random.below(8) == 0
                                    ? std::string(1, static_cast<char>(random.bits()))
                                    : donor.substr(from, random.below(9));
      const std::size_t at = random.below(text.size());
      text.replace(at, random.below(6), piece);
    }
    const Result<molang::Program> program = compile(text);
    if (!program) {
      ASSERT_TRUE(contains(program.error().message, "column"));
      continue;
    }
    ++compiled;
    molang::Memory memory(*program);
    for (std::size_t slot = 0; slot < memory.cells().size(); ++slot) {
      memory.set(slot, Fixed::from_raw(random.any_magnitude()));
    }
    molang::Memory twin = memory;
    ASSERT_EQ(memory.evaluate(0), twin.evaluate(0)) << text;
  }
  EXPECT_GT(compiled, count / 20);
}

}  // namespace
}  // namespace tactus::test
