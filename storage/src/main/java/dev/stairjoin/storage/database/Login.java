package dev.stairjoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stairjoin.core.StairjoinException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The way into a database. No other class sees the URL or the password. */
public final class Login {
  private static final Pattern URL = Pattern.compile("(jdbc:[\\w-]+:).*", Pattern.DOTALL);

  /** A password as a property, or as in {@code //user:password@} or {@code :user/password@}. */
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)(?:password|pwd)=([^&;]+)|//[^/:]*:([^@]+)@|:\\w+/([^@]+)@");

  private final String url;
  private final String scheme;
  private final Vendor vendor;
  private final Properties properties = new Properties();
  private final List<String> secrets = new ArrayList<>();

  public Login(String url, @Nullable String user, @Nullable String password) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new StairjoinException(
          "ATTACH takes a JDBC URL, such as 'jdbc:postgresql://localhost/shop'");
    }
    this.url = url;
    this.scheme = parts.group(1);
    this.vendor = Vendor.of(scheme);
    secrets.add(url);
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
      secrets.add(password);
    }
    for (Matcher found = PASSWORD.matcher(url); found.find(); ) {
      for (int group = 1; group <= found.groupCount(); group++) {
        addSecret(found.group(group));
      }
    }
    secrets.removeIf(String::isEmpty);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    vendor.prepare(url, properties);
  }

  private void addSecret(@Nullable String written) {
    if (written != null) {
      secrets.add(written);
      secrets.add(URLDecoder.decode(written.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }
  }

  Vendor vendor() {
    return vendor;
  }

  public Connection connect() throws SQLException {
    Driver driver;
    try {
      driver = DriverManager.getDriver(url);
    } catch (SQLException e) {
      throw new SQLException(
          "no driver on the class path accepts this %s URL. The stairjoin command adds the jars in STAIRJOIN_CLASSPATH"
              .formatted(scheme),
          e);
    }
    return driver.connect(url, properties);
  }

  /** Returns a driver's message as one line with no password in it. */
  public String describe(Exception failure) {
    String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
    for (String secret : secrets) {
      message = message.replace(secret, "***");
    }
    return message.lines().findFirst().orElse("").replaceFirst("^(ERROR|FATAL): ", "");
  }
}
