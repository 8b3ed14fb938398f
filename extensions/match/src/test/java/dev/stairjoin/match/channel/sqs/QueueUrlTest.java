package dev.stairjoin.match.channel.sqs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueueUrlTest {
  @ParameterizedTest
  @CsvSource({
    "https://sqs.eu-west-2.amazonaws.com/1/tasks, eu-west-2",
    "https://sqs.cn-north-1.amazonaws.com.cn/1/tasks, cn-north-1",
    "https://vpce-1.sqs.us-east-2.vpce.amazonaws.com/1/tasks, us-east-2",
    "https://sqs.eu-west-2.amazonaws.com.example.org/1/tasks,",
    "http://localhost:9324/1/tasks,"
  })
  void onlyAQueueAtAmazonHasARegion(String url, String region) {
    assertThat(QueueUrl.parse(url).orElseThrow().amazonRegion(), is(Optional.ofNullable(region)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tasks",
        "http://host",
        "ftp://host/1/tasks",
        "http://a:b@host/1/tasks",
        "http://a b/c"
      })
  void otherTextIsNoQueue(String text) {
    assertThat(QueueUrl.parse(text), is(Optional.empty()));
  }
}
