// The names of a property.
#include <cctype>

#include "props/properties.hpp"
#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

/// "LegalRoute" becomes "legal-route", if the separator is a dash.
std::string lower_case_words(std::string_view name, char separator) {
  std::string words;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !words.empty()) words += separator;
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

}  // namespace

std::string Property::name_of_suite(std::string_view suite) { return lower_case_words(suite, '-'); }

std::string Property::claim_of_test(std::string_view test) {
  std::string claim = lower_case_words(test, ' ');
  // A test's name cannot hold an apostrophe.
  for (const std::string_view owner : {"the reference", "the cube"}) {
    const std::size_t at = claim.find(std::string(owner) + 's');
    if (at != std::string::npos) claim.insert(at + owner.size(), "'");
  }
  return claim;
}

const Property& property_named(std::string_view name) {
  return *named(std::span(properties()), name, "property");
}

}  // namespace mazecheck
