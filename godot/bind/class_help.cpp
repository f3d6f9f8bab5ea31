#include "bind/class_help.hpp"

namespace tactus::gd {
namespace {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    switch (character) {
      case '<':
        safe += "&lt;";
        break;
      case '>':
        safe += "&gt;";
        break;
      case '&':
        safe += "&amp;";
        break;
      default:
        safe += character;
    }
  }
  return safe;
}

std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string(name) + "=\"" + std::string(value) + '"';
}

std::string element(std::string_view tag, const std::string& attributes, const std::string& xml) {
  return '<' + std::string(tag) + attributes + '>' + xml + "</" + std::string(tag) + '>';
}

std::string described(std::string_view tag, std::string_view name, std::string_view help) {
  return element(tag, attribute("name", name), element("description", "", escaped(help)));
}

}  // namespace

ClassHelp::ClassHelp(std::string_view name, std::string_view base, std::string_view brief,
                     std::string_view description)
    : head_("<class" + attribute("name", name) + attribute("inherits", base) + '>' +
            element("brief_description", "", escaped(brief)) +
            element("description", "", escaped(description))) {}

void ClassHelp::add_method(std::string_view name, std::string_view help) {
  methods_ += described("method", name, help);
}

void ClassHelp::add_signal(std::string_view name, std::string_view help) {
  signals_ += described("signal", name, help);
}

void ClassHelp::add_property(std::string_view name, std::string_view type, std::string_view help) {
  properties_ +=
      element("member", attribute("name", name) + attribute("type", type), escaped(help));
}

void ClassHelp::add_constant(std::string_view name, std::string_view value, std::string_view help) {
  constants_ +=
      element("constant", attribute("name", name) + attribute("value", value), escaped(help));
}

std::string ClassHelp::to_xml() const {
  return head_ + element("methods", "", methods_) + element("members", "", properties_) +
         element("signals", "", signals_) + element("constants", "", constants_) + "</class>";
}

}  // namespace tactus::gd
