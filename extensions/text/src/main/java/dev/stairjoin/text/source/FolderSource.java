package dev.stairjoin.text.source;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Failures;
import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Options;
import dev.stairjoin.text.corpus.Document;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The files in and below a folder, but for hidden ones. Each goes by its path in the folder.
 *
 * @param glob what the name of a file must match, in any letter case
 */
record FolderSource(Path folder, String glob) implements Source {
  private static final int MOST_MEGABYTES = 64;

  static FolderSource of(String name, Options options, Host host) {
    // Before any look at the disk, whose answer would tell what is there.
    host.requireExternalAccess("there is no table '" + name + "', and reading a folder");
    Path folder;
    try {
      folder = DataFiles.path(name).toRealPath();
    } catch (IOException e) {
      throw new StairjoinException(
          e instanceof NoSuchFileException
              ? "there is no table, view or folder '" + name + "'"
              : "cannot read '" + name + "': " + Failures.reason(e),
          e);
    }
    if (!Files.isDirectory(folder)) {
      throw new StairjoinException(
          "'"
              + name
              + "' is a file. Open it as a table and give the table's name, or give a folder");
    }
    for (String option : List.of("text_column", "id_column")) {
      if (options.text(option) != null) {
        throw new StairjoinException(option + " goes with a table, but '" + name + "' is a folder");
      }
    }
    FolderSource source = new FolderSource(folder, requireNonNullElse(options.text("files"), "*"));
    try {
      source.matcher();
    } catch (PatternSyntaxException e) {
      throw options.invalid("files", "a pattern of names such as '*.txt'");
    }
    return source;
  }

  private PathMatcher matcher() {
    return folder.getFileSystem().getPathMatcher("glob:" + glob.toLowerCase(Locale.ROOT));
  }

  @Override
  public String label() {
    return "the files " + glob + " in " + folder;
  }

  @Override
  public RelDataType idType(RelDataTypeFactory types) {
    return types.createSqlType(SqlTypeName.VARCHAR);
  }

  @Override
  public boolean isComputed() {
    return false;
  }

  @Override
  public void read(Run run, BiConsumer<@Nullable Object, Document> each) {
    Runnable cancelCheck = run.cancelCheck();
    List<Path> files = files(cancelCheck);
    if (files.isEmpty()) {
      run.warn(
          "The folder " + folder + " has no files" + (glob.equals("*") ? "" : " named " + glob));
    }
    for (int i = 0; i < files.size(); i++) {
      cancelCheck.run();
      String id = folder.relativize(files.get(i)).toString();
      each.accept(id, new Document(id, text(files.get(i))));
      run.progress().update("Reading " + folder.getFileName(), i + 1, files.size());
    }
  }

  private List<Path> files(Runnable cancelCheck) {
    PathMatcher matcher = matcher();
    List<Path> files = new ArrayList<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            cancelCheck.run();
            return !path.equals(folder) && name(path).startsWith(".")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            String name = name(path);
            if (attributes.isRegularFile()
                && !name.startsWith(".")
                && matcher.matches(Path.of(name))) {
              files.add(path);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) {
            // A link back to a folder above leads to no further file.
            if (e instanceof FileSystemLoopException || name(path).startsWith(".")) {
              return FileVisitResult.CONTINUE;
            }
            throw unreadable(path, Failures.reason(e));
          }
        };
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    } catch (IOException e) {
      throw unreadable(folder, Failures.reason(e));
    }
    Collections.sort(files);
    return files;
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
  }

  /** A file gives the same text whichever editor saved it. */
  private static String text(Path file) {
    String text;
    try {
      if (Files.size(file) > MOST_MEGABYTES << 20) {
        throw unreadable(file, "a document may have at most " + MOST_MEGABYTES + " MB");
      }
      text = Files.readString(file);
    } catch (CharacterCodingException e) {
      throw notText(file, "it is not UTF-8 text");
    } catch (IOException e) {
      throw unreadable(file, Failures.reason(e));
    }
    if (text.indexOf('\0') >= 0) {
      throw notText(file, "it holds a NUL byte, so it is not UTF-8 text");
    }
    return CharMatcher.is('\uFEFF').trimLeadingFrom(text).replace("\r\n", "\n").replace('\r', '\n');
  }

  private static StairjoinException notText(Path file, String reason) {
    return unreadable(
        file, reason + ". Convert it, or leave it out with files => '*.txt' or the like");
  }

  private static StairjoinException unreadable(Path path, String reason) {
    return new StairjoinException("Cannot read " + path + ": " + reason);
  }
}
