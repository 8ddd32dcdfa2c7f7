package oracle;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.LoggingEvent;

/** Sends Hadoop's own log to a file, in its usual layout but with the virtual time. */
final class ManagerLog {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS").withZone(ZoneOffset.UTC);

  static void writeTo(Path file) throws IOException {
    PatternLayout layout = new PatternLayout(" %p %c: %m%n") {
      @Override
      public String format(LoggingEvent event) {
        return TIME.format(Instant.ofEpochMilli(VirtualClock.currentTimeMillis())) + super.format(event);
      }
    };
    VirtualClock.now = 0;
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    root.addAppender(new FileAppender(layout, file.toString(), false));
    root.setLevel(Level.INFO);
  }
}
