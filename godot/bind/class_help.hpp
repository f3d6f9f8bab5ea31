#pragma once

#include <string>
#include <string_view>

namespace tactus::gd {

/// Collects a class's page of the editor's help. The editor knows the types, and adds this text.
class ClassHelp {
 public:
  ClassHelp(std::string_view name, std::string_view base, std::string_view brief,
            std::string_view description);

  void add_method(std::string_view name, std::string_view help);
  void add_signal(std::string_view name, std::string_view help);
  void add_property(std::string_view name, std::string_view type, std::string_view help);
  void add_constant(std::string_view name, std::string_view value, std::string_view help);

  [[nodiscard]] std::string to_xml() const;

 private:
  std::string head_;
  std::string methods_;
  std::string signals_;
  std::string properties_;
  std::string constants_;
};

}  // namespace tactus::gd
