#include "cli/clip_names.hpp"

#include <algorithm>
#include <vector>

#include "tactus/math/text.hpp"

namespace tactus::apps {

std::string no_such_clip(const Pack& pack, std::string_view name) {
  std::vector<std::string_view> all;
  std::vector<std::string_view> similar;
  for (const Clip& clip : pack.clips()) {
    all.push_back(clip.name());
    if (lower_case(clip.name()).find(lower_case(name)) != std::string::npos) {
      similar.push_back(clip.name());
    }
  }
  std::string message = "there is no clip named " + quote(name);
  if (all.empty()) {
    return message + "; the pack has no clips";
  }
  constexpr std::size_t max_offered = 8;
  const std::vector<std::string_view>& offered = similar.empty() ? all : similar;
  for (std::size_t i = 0; i < std::min(offered.size(), max_offered); ++i) {
    message += (i == 0 ? "; try " : ", ") + quote(offered[i]);
  }
  return message + (offered.size() > max_offered ? ", or see \"tactus info\"" : "");
}

}  // namespace tactus::apps
