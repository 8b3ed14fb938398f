package dev.stairjoin.bench.text;

import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.RegexExtractor;
import dev.stairjoin.text.extract.WordsExtractor;
import java.util.List;

/**
 * Something to extract.
 *
 * @param pattern empty for the content summary
 * @param heldOut the optimizer's design and constants were not chosen on it
 */
record Task(String name, String pattern, boolean heldOut) {
  static final List<Task> ALL =
      List.of(
          new Task("governor", "[Gg]overnor (?<name>[A-Z][a-z]+ [A-Z][a-z]+)", false),
          new Task("workers", "(?<count>\\d[\\d,]*) (?:workers|employees)", false),
          new Task(
              "crop", "(?<amount>\\d[\\d.,]*(?: mln)?) (?:hectares|acres|bushels|bales)", false),
          new Task("river", "(?<place>[A-Z][a-z]+ (?:River|Island|Lake|Bay|Sea))\\b", false),
          new Task(
              "subsidiary",
              "its (?<unit>[A-Z][a-z]+ [A-Z][a-z]+ (?:Inc|Corp|Co)) (?:unit|subsidiary)",
              false),
          new Task("expert", "(?<name>[A-Z][a-z]+), [a-z]+ (?:economist|analyst|director)", false),
          new Task("president", "President (?<name>[A-Z][a-z]+ [A-Z][a-z]+)", false),
          new Task("age", "(?<name>[A-Z][a-z]+), (?<age>\\d\\d),", false),
          new Task("code", "\\b(?<code>[A-Z]{1,3}-?\\d{2,4})\\b", false),
          new Task("minister", "Minister (?<name>[A-Z][a-z]+ [A-Z][a-z]+)", false),
          new Task("company", "(?<company>[A-Z][a-z]+ [A-Z][a-z]+) (?:Inc|Corp)\\b", false),
          new Task("words", "", false),
          new Task("surname", "\\b(?<name>[A-Z][a-z]+(?:ov|ski|sky|berg|stein))\\b", false),
          new Task("ending", "\\b(?<name>[A-Z][a-z]+(?:ez|ini|sen))\\b", false),
          new Task("port", "[Pp]ort of (?<town>[A-Z][a-z]+)", false),
          new Task("senator", "Sen(?:ator|\\.) (?<name>[A-Z][a-z]+ [A-Z][a-z]+)", true),
          new Task("mine", "(?<name>[A-Z][a-z]+) (?:gold |copper |coal )?[Mm]ine\\b", true),
          new Task("stake", "(?<share>\\d+(?:\\.\\d+)?) pct stake in (?<company>[A-Z]\\w+)", true),
          new Task(
              "wheat",
              "(?<tonnes>\\d[\\d,.]*(?: mln)?) tonnes of (?<crop>wheat|corn|maize|sugar|barley|rice)",
              true),
          new Task(
              "spokesman", "(?i)spokes(?:wo)?man (?<name>(?-i:[A-Z][a-z]+ [A-Z][a-z]+))", false),
          new Task("town", "(?<town>[A-Z][a-z]+), (?<state>Texas|Ohio|Calif|Fla|Mass)\\b", false),
          new Task("plant", "(?i)(?<name>\\w+) (?<kind>smelter|refinery)\\b", true),
          new Task("disaster", "(?i)(?<before>\\w+) (?<event>earthquake|drought|flood)", false),
          new Task("suffix", "\\b(?<word>[a-z]{3,}(?:ism|ology|ological))\\b", true),
          new Task("initials", "\\b(?<name>[A-Z]\\.[A-Z]\\. [A-Z][a-z]+)", true),
          new Task("camel", "\\b(?<word>[A-Z][a-z]+[A-Z][a-z]+)\\b", false),
          new Task("acronym", "\\((?<acronym>[A-Z]{3,5})\\)", true),
          new Task("secretary", "Secretary (?:of State )?(?<name>[A-Z][a-z]+ [A-Z][a-z]+)", false),
          new Task("bank", "Bank of (?<place>[A-Z][a-z]+)", true),
          new Task("earnings", "Shr (?<now>\\d+) cts vs (?<before>\\d+) cts", true),
          new Task(
              "date",
              "(?<month>January|February|March|April|May|June) (?<day>\\d{1,2})\\b",
              false));

  Extractor extractor() {
    return pattern.isEmpty() ? new WordsExtractor() : new RegexExtractor(pattern);
  }
}
