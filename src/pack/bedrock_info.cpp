#include "tactus/pack/bedrock_info.hpp"

#include "molang/default_table.hpp"
#include "molang/spelling.hpp"
#include "pack/bedrock_data.hpp"
#include "pack/rig_data.hpp"

namespace tactus {

BedrockInfo::BedrockInfo(const Pack& pack) {
  if (pack.molang() == nullptr) {
    return;
  }
  const detail::BedrockData& bedrock = *pack.rig().data().bedrock;
  const molang::DefaultTable table(bedrock.defaults);
  for (const auto& [name, is_assigned] : pack.molang()->names()) {
    (molang::is_assignable(name) ? variables : queries).push_back(name);
    if (is_assigned) {
      assigned.push_back(name);
    }
    if (const molang::DefaultTable::Entry* entry = table.find(name)) {
      defaults[name] = bedrock.defaults[entry->index].expression;
    }
  }
  for (const detail::BedrockMachine& machine : bedrock.machines) {
    machines.push_back({machine.name});
    for (const detail::BedrockState& state : machine.states) {
      machines.back().states.push_back(state.name);
    }
  }
}

}  // namespace tactus
