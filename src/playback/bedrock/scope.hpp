#pragma once

#include "molang/arithmetic.hpp"
#include "molang/interpreter.hpp"
#include "pack/bedrock_data.hpp"

namespace tactus::detail {

using molang::Builtin;

/// An entity's Molang for one tick or one pose: its variables, and its clocks in seconds.
class Scope {
 public:
  /// The variables gain any slots that they lack.
  Scope(const BedrockData& bedrock, std::vector<molang::Cell>& variables, Fixed now)
      : bedrock_(bedrock), interpreter_(bedrock.program.data(), filled_out(variables, bedrock)) {
    // Whatever an earlier scope left in these is no part of the state.
    for (std::size_t query = 0; query < molang::builtin_names.size(); ++query) {
      provide(static_cast<Builtin>(query), 0);
    }
    provide_ticks(Builtin::life_time, now - interpreter_.read(Builtin::spawn_tick).to_fixed());
    provide_ticks(Builtin::delta_time, 1);
  }

  void provide(Builtin query, molang::Number value) { interpreter_.provide(query, value); }

  void provide_ticks(Builtin query, Fixed ticks) {
    provide(query, molang::Number::from_raw(molang::Number(ticks).raw() / bedrock_.tick_rate));
  }

  // Each gives `otherwise` if there is no expression.

  molang::Number run(ExpressionIndex expression, molang::Number otherwise = 0) {
    return expression != none ? interpreter_.run(expression) : otherwise;
  }

  Fixed run_weight(ExpressionIndex expression) { return run(expression, 1).to_fixed(); }

  /// For an expression that gives seconds.
  Fixed run_ticks(ExpressionIndex expression) {
    return (run(expression) * bedrock_.tick_rate).to_fixed();
  }

  [[nodiscard]] std::int64_t steps_taken() const { return interpreter_.steps_taken(); }

 private:
  static std::span<molang::Cell> filled_out(std::vector<molang::Cell>& variables,
                                            const BedrockData& bedrock) {
    variables.resize(bedrock.program.data().slot_names.size());
    return variables;
  }

  const BedrockData& bedrock_;
  molang::Interpreter interpreter_;
};

}  // namespace tactus::detail
