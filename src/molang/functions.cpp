#include "molang/functions.hpp"

#include <algorithm>

#include "molang/curves.hpp"
#include "molang/interpreter.hpp"

namespace tactus::molang {
namespace {

using Given = const Arguments&;

Number with_sign_of(Number size, Number sign) {
  return is_less(sign, 0) ? -magnitude(size) : magnitude(size);
}

Number truncate(Number value) {
  return with_sign_of(round_down(magnitude(value)), value);
}

Number round_nearest(Number value) {
  return truncate(value + with_sign_of(ratio(1, 2), value));
}

Number mix(Number from, Number to, Number t) {
  return from + (to - from) * t;
}

/// From -180 to just below 180.
Number least_angle(Number angle) {
  const Number past = (angle + 180) % 360;
  return past + (is_less(past, 0) ? 180 : -180);
}

Number arcsine(Number value) {
  const Number sine = greater(lesser(value, 1), -1);
  return arctangent(sine, square_root(1 - sine * sine));
}

/// The game tests the upper bound first.
Number clamp(Given x) {
  return x.a.raw() > x.c.raw() ? x.c : greater(x.a, x.b);
}

Number draw_real(Interpreter& interpreter, Number low, Number high) {
  return mix(low, high, interpreter.draw());
}

Number draw_whole(Interpreter& interpreter, Number a, Number b) {
  const Number low = round_nearest(lesser(a, b));
  return draw_real(interpreter, low, round_nearest(greater(a, b)) + 1).whole();
}

template <auto Draw>
Number roll_dice(Given x) {
  Number sum;
  for (std::int64_t left = std::min(round_down(x.a), limits::molang_laps);
       left > 0 && x.interpreter->has_steps_left(); --left) {
    sum = sum + Draw(*x.interpreter, x.b, x.c);
  }
  return sum;
}

Number count_laps(Given x) {
  return std::clamp<std::int64_t>(round_up(x.a), 0, limits::molang_laps);
}

std::int64_t length_of(Number list) {
  return std::clamp<std::int64_t>(round_down(list), 0, limits::molang_list);
}

/// The place, from 1, of an index in a list. It is zero if the list is empty.
Number place_in_list(Given x) {
  const std::int64_t length = length_of(x.b);
  return length == 0 ? 0 : std::max<std::int64_t>(round_down(x.a), 0) % length + 1;
}

constexpr Function random(std::string_view name, std::size_t arity, Number (*call)(Given)) {
  return {.name = name, .arity = arity, .call = call, .is_random = true};
}

template <Easing Curve, EaseEnd End>
Number eased(Given x) {
  return mix(x.a, x.b, game_ease(Curve, End, x.c));
}

// Names that begin with a space are for the compiler's own use.
constexpr auto function_table = std::to_array<Function>({
    {"+", 2, [](Given x) { return x.a + x.b; }, Op::add, Op::add},
    {"-", 2, [](Given x) { return x.a - x.b; }, Op::subtract, Op::subtract_from},
    {"*", 2, [](Given x) { return x.a * x.b; }, Op::multiply, Op::multiply},
    {"/", 2, [](Given x) { return x.a / x.b; }, Op::divide, Op::divide_into},
    {"%", 2, [](Given x) { return x.a % x.b; }},
    {"^", 2, [](Given x) { return power(x.a, x.b); }},
    {"<", 2, [](Given x) -> Number { return is_less(x.a, x.b); }, Op::less, Op::greater},
    {">", 2, [](Given x) -> Number { return is_less(x.b, x.a); }, Op::greater, Op::less},
    {"<=", 2, [](Given x) -> Number { return !is_less(x.b, x.a); }, Op::less_or_equal,
     Op::greater_or_equal},
    {">=", 2, [](Given x) -> Number { return !is_less(x.a, x.b); }, Op::greater_or_equal,
     Op::less_or_equal},
    {"==", 2, [](Given x) -> Number { return is_equal(x.a, x.b); }, Op::equal, Op::equal},
    {"!=", 2, [](Given x) -> Number { return !is_equal(x.a, x.b); }, Op::not_equal, Op::not_equal},
    {" negate", 1, [](Given x) { return -x.a; }, Op::negate},
    {" laps", 1, count_laps},
    {" length", 1, [](Given x) -> Number { return length_of(x.a); }},
    {" place", 2, place_in_list},

    {"math.abs", 1, [](Given x) { return magnitude(x.a); }},
    {"math.acos", 1, [](Given x) { return 90 - arcsine(x.a); }},
    {"math.asin", 1, [](Given x) { return arcsine(x.a); }},
    {"math.atan", 1, [](Given x) { return arctangent(x.a, 1); }},
    {"math.atan2", 2, [](Given x) { return arctangent(x.a, x.b); }},
    {"math.ceil", 1, [](Given x) -> Number { return round_up(x.a); }},
    {"math.clamp", 3, clamp},
    {"math.copy_sign", 2, [](Given x) { return with_sign_of(x.a, x.b); }},
    {"math.cos", 1, [](Given x) { return cosine(x.a); }, Op::cosine},
    {"math.exp", 1, [](Given x) { return exponential(x.a); }},
    {"math.floor", 1, [](Given x) -> Number { return round_down(x.a); }},
    {"math.hermite_blend", 1, [](Given x) { return x.a * x.a * (3 - 2 * x.a); }},
    {"math.inverse_lerp", 3, [](Given x) { return (x.c - x.a) / (x.b - x.a); }},
    {"math.lerp", 3, [](Given x) { return mix(x.a, x.b, x.c); }},
    {"math.lerprotate", 3, [](Given x) { return x.a + least_angle(x.b - x.a) * x.c; }},
    {"math.ln", 1, [](Given x) { return logarithm(x.a); }},
    {"math.max", 2, [](Given x) { return greater(x.a, x.b); }, Op::maximum, Op::maximum},
    {"math.min", 2, [](Given x) { return lesser(x.a, x.b); }, Op::minimum, Op::minimum},
    {"math.min_angle", 1, [](Given x) { return least_angle(x.a); }},
    {"math.mod", 2, [](Given x) { return x.a % x.b; }},
    {"math.pow", 2, [](Given x) { return power(x.a, x.b); }},
    {"math.round", 1, [](Given x) { return round_nearest(x.a); }},
    {"math.sign", 1, [](Given x) -> Number { return is_less(0, x.a) ? 1 : -1; }},
    {"math.sin", 1, [](Given x) { return sine(x.a); }, Op::sine},
    {"math.sqrt", 1, [](Given x) { return square_root(x.a); }},
    {"math.to_deg", 1, [](Given x) { return x.a * 180 / pi; }},
    {"math.to_rad", 1, [](Given x) { return x.a * pi / 180; }},
    {"math.trunc", 1, [](Given x) { return truncate(x.a); }},
    {"query.in_range", 3,
     [](Given x) -> Number { return !is_less(x.a, x.b) && !is_less(x.c, x.a); }},

    random("math.die_roll", 3, roll_dice<draw_real>),
    random("math.die_roll_integer", 3, roll_dice<draw_whole>),
    random("math.random", 2, [](Given x) { return draw_real(*x.interpreter, x.a, x.b); }),
    random("math.random_integer", 2, [](Given x) { return draw_whole(*x.interpreter, x.a, x.b); }),

    {"math.ease_in_back", 3, eased<Easing::back, EaseEnd::in>},
    {"math.ease_out_back", 3, eased<Easing::back, EaseEnd::out>},
    {"math.ease_in_out_back", 3, eased<Easing::back, EaseEnd::in_out>},
    {"math.ease_in_bounce", 3, eased<Easing::bounce, EaseEnd::in>},
    {"math.ease_out_bounce", 3, eased<Easing::bounce, EaseEnd::out>},
    {"math.ease_in_out_bounce", 3, eased<Easing::bounce, EaseEnd::in_out>},
    {"math.ease_in_circ", 3, eased<Easing::circular, EaseEnd::in>},
    {"math.ease_out_circ", 3, eased<Easing::circular, EaseEnd::out>},
    {"math.ease_in_out_circ", 3, eased<Easing::circular, EaseEnd::in_out>},
    {"math.ease_in_cubic", 3, eased<Easing::cubic, EaseEnd::in>},
    {"math.ease_out_cubic", 3, eased<Easing::cubic, EaseEnd::out>},
    {"math.ease_in_out_cubic", 3, eased<Easing::cubic, EaseEnd::in_out>},
    {"math.ease_in_elastic", 3, eased<Easing::elastic, EaseEnd::in>},
    {"math.ease_out_elastic", 3, eased<Easing::elastic, EaseEnd::out>},
    {"math.ease_in_out_elastic", 3, eased<Easing::elastic, EaseEnd::in_out>},
    {"math.ease_in_expo", 3, eased<Easing::exponential, EaseEnd::in>},
    {"math.ease_out_expo", 3, eased<Easing::exponential, EaseEnd::out>},
    {"math.ease_in_out_expo", 3, eased<Easing::exponential, EaseEnd::in_out>},
    {"math.ease_in_quad", 3, eased<Easing::quadratic, EaseEnd::in>},
    {"math.ease_out_quad", 3, eased<Easing::quadratic, EaseEnd::out>},
    {"math.ease_in_out_quad", 3, eased<Easing::quadratic, EaseEnd::in_out>},
    {"math.ease_in_quart", 3, eased<Easing::quartic, EaseEnd::in>},
    {"math.ease_out_quart", 3, eased<Easing::quartic, EaseEnd::out>},
    {"math.ease_in_out_quart", 3, eased<Easing::quartic, EaseEnd::in_out>},
    {"math.ease_in_quint", 3, eased<Easing::quintic, EaseEnd::in>},
    {"math.ease_out_quint", 3, eased<Easing::quintic, EaseEnd::out>},
    {"math.ease_in_out_quint", 3, eased<Easing::quintic, EaseEnd::in_out>},
    {"math.ease_in_sine", 3, eased<Easing::sine, EaseEnd::in>},
    {"math.ease_out_sine", 3, eased<Easing::sine, EaseEnd::out>},
    {"math.ease_in_out_sine", 3, eased<Easing::sine, EaseEnd::in_out>},
});

}  // namespace

std::span<const Function> functions() {
  return function_table;
}

std::optional<std::uint8_t> find_function(std::string_view name) {
  const auto found = std::ranges::find(function_table, name, &Function::name);
  if (found == function_table.end()) {
    return std::nullopt;
  }
  return static_cast<std::uint8_t>(found - function_table.begin());
}

}  // namespace tactus::molang
