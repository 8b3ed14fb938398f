package dev.stairjoin.match.compare;

/** What a comparison is about, which decides what the model expects of it before training. */
public enum Aspect {
  NAME,
  /** Whether each name has a word that the other lacks, as in High School and Middle School. */
  NAME_CLASH,
  /** The numbers within a name, as in Terminal 2. */
  NAME_NUMBERS,
  /** The model codes within a name, as in KX-TG9332. */
  NAME_CODES,
  GIVEN_NAME,
  FAMILY_NAME,
  BIRTH_DATE,
  KEY,
  ADDRESS,
  PHONE,
  DISTANCE,
  POSTCODE,
  TOWN,
  REGION,
  YEAR,
  /** Short text beside the name, such as a list of authors. */
  TEXT,
  /** A value that duplicates often disagree on, such as a cuisine, a web site or a date. */
  DETAIL,
  AMOUNT,
  /** The words of the whole record, where it has a description. */
  WORDING
}
