package dev.stairjoin.match.record;

import com.google.common.base.CaseFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a column holds, as its header or else its values suggest. The first header to fit wins. */
public enum Kind {
  LATITUDE("(.* )?(lat|latitude)"),
  LONGITUDE("(.* )?(lon|lng|long|longitude)"),
  /** Latitude and longitude in one cell. */
  POINT("(?!)"),
  /** What one entity alone tends to have: an e-mail address, an account number, a bar code. */
  KEY(
      "(.* )?(e ?mail|isbn|issn|ean|upc|gtin|doi|ssn|vat|iban|sku|mpn|model ?(no|number)?)( address)?"),
  WEBSITE("(.* )?(url|web|website|homepage|link)( address)?"),
  PHONE("(.* )?(phone|telephone|tel|mobile|fax|telefon|telefono)( ?(no|number|\\d))?"),
  GIVEN_NAME(person("(first|given|fore|christian|f) ?names?|first|vorname|prenom")),
  FAMILY_NAME(person("(last|family|sur|l) ?name|last|nachname")),
  BIRTH_DATE(".*(birth|born|dob)( ?(date|day))?"),
  POSTCODE("(.* )?(zip|post|postal|plz) ?(code)?"),
  TOWN("(.* )?(city|town|suburb|locality|village|municipality|ort|stadt|ville|ciudad)( name)?"),
  REGION("(.* )?(state|province|county|region|country|district)( name| code)?"),
  ADDRESS(
      "(.* )?(addr|address|adresse|street|strasse|direccion|house (no|number))( ?\\w*)?( \\d)?"),
  YEAR("(.* )?year"),
  DESCRIPTION("(.* )?(description|desc|descr|summary|abstract|details|notes?|comments?)"),
  /** Such as a cuisine or a maker. */
  CATEGORY("(.* )?(type|category|cuisine|genre|brand|manufacturer|venue|gender|sex)( name)?"),
  NAME("(.* )?(name|title|nom|nombre|nome|titel)|(full|company|hotel|product)name"),
  NUMBER("(.* )?(price|cost|rate|rating|stars|amount|age)"),
  /** Perhaps a key, and perhaps a numbering that each source has for itself. */
  CODE("(.* )?(id|code|ref)"),
  DATE("(?!)"),
  /** Other short text, such as a list of authors. */
  TEXT("(?!)");

  /** Past this many words on average, text describes a thing and no longer names it. */
  private static final int LONG_TEXT = 20;

  /** So many values show whether a column has few distinct ones. */
  private static final int ENOUGH_VALUES = 20;

  private final String header;

  Kind(String header) {
    this.header = header;
  }

  /** Not any prefix will do: a contact's name does not name the company in the record. */
  private static String person(String names) {
    return "((customer|client|patient|person|member|employee|student|user) )?("
        + names
        + ")( ?\\w?1)?";
  }

  /** Infers the kind from a header and a sample of values, none of them empty. */
  public static Kind of(String header, List<String> values) {
    String words = String.join(" ", words(header));
    if (mostly(values, "\\(?-?\\d{1,2}\\.\\d{3,} ?[,; ] ?-?\\d{1,3}\\.\\d{3,}\\)?")) {
      return POINT;
    }
    for (Kind kind : values()) {
      if (words.matches(kind.header) && kind.admits(values)) {
        return kind;
      }
    }
    return ofValues(values);
  }

  /** Returns the words of a header such as firstName, FIRST_NAME or "First name". */
  static List<String> words(String header) {
    boolean camel = header.matches(".*[a-z][A-Z][a-z].*");
    return Words.of(
        camel ? CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, header) : header);
  }

  /** Returns whether two columns of this kind may well say different things. */
  boolean isBroad() {
    return switch (this) {
      case KEY, CODE, REGION, CATEGORY, NUMBER, DATE, TEXT -> true;
      default -> false;
    };
  }

  private boolean admits(List<String> values) {
    return switch (this) {
      case LATITUDE, LONGITUDE -> mostly(values, "[-+]?\\d{1,3}([.,]\\d+)?");
      case PHONE, BIRTH_DATE, YEAR, NUMBER -> mostly(values, ".*\\d.*");
      default -> true;
    };
  }

  private static Kind ofValues(List<String> values) {
    if (mostly(values, "\\S+@\\S+")) {
      return KEY;
    } else if (mostly(values, "(https?://|www\\.)\\S+")) {
      return WEBSITE;
    } else if (mostly(
        values, "(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}).*")) {
      return DATE;
    } else if (mostly(values, "(1[89]|20)\\d\\d")) {
      return YEAR;
    } else if (mostly(values, "\\p{Sc}? ?-?(\\d{1,4}|\\d[\\d,]*[.,]\\d+) ?\\p{Sc}?")) {
      return NUMBER;
    } else if (mostly(values, "(?=.*\\d[-/ ).]+\\d)[+(]*(\\d[-/ ().]*){7,15}")) {
      return PHONE;
    }
    double words = values.stream().mapToInt(value -> Words.of(value).size()).average().orElse(0);
    if (words > LONG_TEXT) {
      return DESCRIPTION;
    } else if (values.size() >= ENOUGH_VALUES
        && values.stream().distinct().count() < 2 * Math.sqrt(values.size())) {
      return CATEGORY;
    } else if (mostly(values, "\\S*\\d\\S*")) {
      return CODE;
    }
    return mostly(values, "\\d+\\w?,? \\D{4}.*|\\D{5,} \\d{1,3}\\w?") ? ADDRESS : TEXT;
  }

  /** Returns whether most of a sample fits a regular expression. */
  public static boolean mostly(List<String> values, String pattern) {
    Predicate<String> fits = Pattern.compile(pattern).asMatchPredicate();
    return values.stream().filter(value -> value.length() < 200).filter(fits).count()
        > 0.7 * values.size();
  }
}
