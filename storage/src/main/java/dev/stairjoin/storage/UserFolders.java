package dev.stairjoin.storage;

import java.nio.file.Path;
import java.util.Objects;

/** The user's folders, by the XDG base directory convention. */
public final class UserFolders {
  private UserFolders() {}

  /** Returns the absolute path in an environment variable, or else a folder in the user's home. */
  public static Path of(String variable, String inHome) {
    Path xdg = Path.of(Objects.requireNonNullElse(System.getenv(variable), ""));
    if (xdg.isAbsolute()) {
      return xdg;
    }
    Path home = Path.of(Objects.requireNonNullElse(System.getenv("HOME"), ""));
    return (home.isAbsolute() ? home : Path.of(System.getProperty("user.home"))).resolve(inHome);
  }
}
