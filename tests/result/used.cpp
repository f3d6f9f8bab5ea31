// Uses a Result in each way that a tl::expected allows. It must compile with no warning, and pass.

#include <cstdio>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "tactus/math/result.hpp"

namespace {

using tactus::Error;
using tactus::fail;
using tactus::Result;

int failures = 0;

void check(bool holds, const char* what) {
  if (!holds) {
    std::printf("Wrong: %s\n", what);
    ++failures;
  }
}

/// As in the quick start. It deduces T only from a Result.
template <typename T>
T must(Result<T> result) {
  return std::move(result).value();
}

Result<int> half(int number) {
  if (number % 2 != 0) {
    return fail("odd");
  }
  return number / 2;
}

Result<void> require_even(int number) {
  if (const Result<int> halved = half(number); !halved) {
    return fail("checking", halved.error());
  }
  return {};
}

Result<std::unique_ptr<int>> boxed(int number) {
  auto box = std::make_unique<int>(number);
  return box;
}

tl::expected<int, Error> plain_half(int number) {
  return half(number);
}

tl::expected<int, std::string> unrelated() {
  return 1;
}

void check_chains() {
  const auto twice = [](int number) { return number * 2; };
  const auto recover = [](const Error&) { return half(2); };
  const auto rename = [](const Error&) { return Error{"renamed"}; };
  const auto length = [](const Error& error) { return error.message.size(); };

  check(must(half(8).and_then(half)) == 2, "and_then");
  check(half(6).and_then(require_even).error().message == "checking: odd", "and_then to void");
  check(must(require_even(2).and_then([] { return half(4); })) == 2, "and_then from void");
  check(must(half(8).map(twice)) == 8, "map");
  check(must(half(8).transform(twice)) == 8, "transform");
  check(must(require_even(2).map([] { return 3; })) == 3, "map from void");
  check(must(half(1).or_else(recover)) == 1, "or_else");
  check(must(half(4).or_else([](const Error&) {})) == 2, "or_else that only looks");
  check(half(1).map_error(rename).error().message == "renamed", "map_error");
  check(half(1).map_error(length).error() == 3, "map_error to another type");
  check(*must(boxed(5).map([](std::unique_ptr<int> box) { return box; })) == 5, "map by moving");

  Result<int> variable = half(4);
  check(must(variable.map([](int& number) { return ++number; })) == 3, "map of a variable");
  check(must(std::as_const(variable).map(twice)) == 6, "map of a constant");
}

void check_values() {
  Result<int> number = 4;
  check(number == 4 && number.value() == 4, "a value");
  number = fail("gone");
  check(number.value_or(7) == 7, "assigning a failure");
  number = 5;
  check(*number == 5, "assigning a value");
  const Result<long> wider = half(4);
  check(*wider == 2, "converting the value");

  // A copy must not take the conversion to bool for its value.
  Result<bool> no = false;
  const Result<bool> copy(no);
  const tl::expected<bool, Error> plain = no;
  const Result<bool> back(plain);
  no = true;
  check(*no && !*copy && !*plain && !*back, "copying false");

  try {
    check(half(1).value() < 0, "value() of a failure");
  } catch (const tl::bad_expected_access<Error>& thrown) {
    check(thrown.error().message == "odd", "what value() throws");
  }
}

void check_plain_expected() {
  check(must(plain_half(8).and_then(half)) == 2, "a tl::expected going on to a Result");
  check(half(8).and_then(plain_half).value() == 2, "a Result going on to a tl::expected");
  unrelated();
  static_cast<void>(half(1));
}

static_assert(std::is_nothrow_move_constructible_v<Result<int>>);
static_assert(!std::is_copy_constructible_v<Result<std::unique_ptr<int>>>);

}  // namespace

int main() {
  try {
    check_chains();
    check_values();
    check_plain_expected();
  } catch (const std::exception&) {
    return 1;
  }
  return failures;
}
