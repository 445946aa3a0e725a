// Makes each MAZECHECK_PROPERTY that follows into an entry of `properties()`.
#pragma once

#include "props/properties.hpp"

namespace mazecheck {

inline std::vector<const Property*>& registered_properties() {
  static std::vector<const Property*> all;
  return all;
}

struct Registration {
  explicit Registration(const Property& property) { registered_properties().push_back(&property); }
};

}  // namespace mazecheck

// init_priority fills the list before a user's MAZECHECK_TEST_SUITE reads it, which is before main.
#define MAZECHECK_REGISTER(suite, test, property) \
  [[gnu::init_priority(101)]] static const Registration suite##_##test##_registration(property);
