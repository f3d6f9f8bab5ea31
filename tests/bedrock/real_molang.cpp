#include "bedrock/real_molang.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace tactus::test {
namespace {

class RealMolang {
 public:
  RealMolang(const std::string& text, const std::map<std::string, double>& names) : names_(names) {
    for (const unsigned char letter : text) {
      if (std::isspace(letter) == 0) {
        text_ += static_cast<char>(std::tolower(letter));
      }
    }
  }

  double run() {
    const double value = text_.empty() ? 0 : conditional();
    if (at_ != text_.size()) {
      throw std::runtime_error("the oracle cannot read " + text_);
    }
    return value;
  }

 private:
  bool accept(std::string_view symbol) {
    const bool is_there = std::string_view(text_).substr(at_).starts_with(symbol);
    at_ += is_there ? symbol.size() : 0;
    return is_there;
  }

  double conditional() {
    const double test = comparison();
    if (!accept("?")) {
      return test;
    }
    const double if_true = conditional();
    const double if_false = accept(":") ? conditional() : 0;
    return test != 0 ? if_true : if_false;
  }

  double comparison() {
    const double left = sum();
    if (accept("==")) {
      return left == sum() ? 1 : 0;
    }
    if (accept("<")) {
      return left < sum() ? 1 : 0;
    }
    return accept(">") ? static_cast<double>(left > sum()) : left;
  }

  double sum() {
    double value = product();
    for (bool adds = false; (adds = accept("+")) || accept("-");) {
      value += adds ? product() : -product();
    }
    return value;
  }

  double product() {
    double value = factor();
    for (bool multiplies = false; (multiplies = accept("*")) || accept("/");) {
      const double other = factor();
      value = multiplies || other == 0 ? value * other : value / other;
    }
    return value;
  }

  double factor() {
    if (accept("-")) {
      return -factor();
    }
    if (accept("(")) {
      return arguments().at(0);
    }
    if (std::isalpha(static_cast<unsigned char>(text_[at_])) == 0) {
      std::size_t length = 0;
      const double number = std::stod(text_.substr(at_), &length);
      at_ += length;
      accept("f");
      return number;
    }
    const std::string name = word();
    if (accept("(")) {
      return call(name, arguments());
    }
    if (name == "math.pi") {
      return std::numbers::pi;
    }
    const bool is_bare = name != "this" && name.find('.') == std::string::npos;
    const auto found = names_.find(is_bare ? "variable." + name : name);
    return found != names_.end() ? found->second : 0;
  }

  std::string word() {
    std::string name = accept("q.") ? "query." : "";
    name += name.empty() && accept("v.") ? "variable." : "";
    while (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == '_' ||
           text_[at_] == '.') {
      name += text_[at_++];
    }
    return name;
  }

  std::vector<double> arguments() {
    std::vector<double> values{conditional()};
    while (accept(",")) {
      values.push_back(conditional());
    }
    accept(")");
    return values;
  }

  static double call(const std::string& name, std::vector<double> given) {
    given.resize(3);
    const auto [a, b, c] = std::tuple(given[0], given[1], given[2]);
    return std::map<std::string, double>{{"math.sin", std::sin(a * std::numbers::pi / 180)},
                                         {"math.cos", std::cos(a * std::numbers::pi / 180)},
                                         {"math.abs", std::abs(a)},
                                         {"math.round", std::round(a)},
                                         {"math.sqrt", std::sqrt(std::max(a, 0.0))},
                                         {"math.min", std::min(a, b)},
                                         {"math.max", std::max(a, b)},
                                         {"math.mod", std::fmod(a, b)},
                                         {"math.pow", std::pow(a, b)},
                                         {"math.lerp", a + (b - a) * c},
                                         {"math.clamp", std::min(std::max(a, b), c)}}
        .at(name);
  }

  const std::map<std::string, double>& names_;
  std::string text_;
  std::size_t at_ = 0;
};

}  // namespace

double evaluate_real(const std::string& text, const std::map<std::string, double>& names) {
  return RealMolang(text, names).run();
}

}  // namespace tactus::test
