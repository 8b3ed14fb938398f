package dev.stairjoin.match.channel.sqs;

import java.time.Duration;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;

/** Makes a client from nothing but a queue's URL. */
final class Clients {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  /** It must exceed the wait of a long poll. */
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);

  private Clients() {}

  static SqsClient of(QueueUrl queue) {
    Optional<String> amazon = queue.amazonRegion();
    String region = amazon.or(SdkSystemSetting.AWS_REGION::getStringValue).orElse("us-east-1");
    return SqsClient.builder()
        .endpointOverride(queue.endpoint())
        .region(Region.of(region))
        .defaultsMode(DefaultsMode.STANDARD)
        .credentialsProvider(
            amazon.isPresent() ? DefaultCredentialsProvider.builder().build() : localCredentials())
        .httpClientBuilder(
            UrlConnectionHttpClient.builder()
                .connectionTimeout(CONNECT_TIMEOUT)
                .socketTimeout(READ_TIMEOUT))
        .build();
  }

  /** Another service, such as ElasticMQ, gets no keys from a profile or from the machine's role. */
  private static AwsCredentialsProvider localCredentials() {
    return AwsCredentialsProviderChain.of(
        SystemPropertyCredentialsProvider.create(),
        EnvironmentVariableCredentialsProvider.create(),
        StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none")));
  }
}
