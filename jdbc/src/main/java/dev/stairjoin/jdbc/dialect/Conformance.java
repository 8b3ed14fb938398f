package dev.stairjoin.jdbc.dialect;

import org.apache.calcite.sql.validate.SqlAbstractConformance;

/** Calcite's default SQL, and the everyday forms that it rejects. */
final class Conformance extends SqlAbstractConformance {
  @Override
  public boolean isBangEqualAllowed() {
    return true;
  }

  @Override
  public boolean isPercentRemainderAllowed() {
    return true;
  }

  @Override
  public boolean isOffsetLimitAllowed() {
    return true;
  }

  @Override
  public boolean isGroupByAlias() {
    return true;
  }

  @Override
  public boolean isGroupByOrdinal() {
    return true;
  }

  @Override
  public boolean allowExtendedTrim() {
    return true;
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public boolean supportsUnsignedTypes() {
    return false;
  }
}
