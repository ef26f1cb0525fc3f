import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import javax.jms.JMSException;
import javax.jms.Message;
import javax.jms.MessageConsumer;
import javax.jms.MessageProducer;
import javax.jms.Session;
import org.apache.activemq.artemis.jms.client.ActiveMQConnection;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/**
 * The broker's own JMS client, which speaks Core, under the control of core.go. It prints a loopback
 * address. Each socket to that address is one JMS connection: a command on each line, and "ok ..."
 * or the error in reply. It exits when its standard input closes.
 */
public class CoreClient {
  private ActiveMQConnection connection;
  private Session session;
  private MessageConsumer consumer;

  public static void main(String[] args) throws Exception {
    ServerSocket server = new ServerSocket(0, 100, InetAddress.getByName("127.0.0.1"));
    System.out.println("127.0.0.1:" + server.getLocalPort());
    new Thread(() -> {
      try {
        while (true) {
          Socket socket = server.accept();
          new Thread(() -> new CoreClient().serve(socket)).start();
        }
      } catch (Exception e) {
        e.printStackTrace();
        System.exit(1);
      }
    }).start();
    System.in.readAllBytes();
    System.exit(0);
  }

  private void serve(Socket socket) {
    try (socket) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
      PrintWriter out = new PrintWriter(socket.getOutputStream(), true);
      for (String line; (line = in.readLine()) != null; ) {
        try {
          out.println("ok" + run(line.split(" ")));
        } catch (JMSException | RuntimeException e) {
          out.println(e.toString().replace('\n', ' '));
        }
      }
    } catch (Exception e) {
      e.printStackTrace();
    }
  }

  private String run(String[] words) throws JMSException {
    switch (words[0]) {
      case "send" -> send(words[1], words[2], Integer.parseInt(words[3]));
      case "consume" -> consume(words[1], words[2], Boolean.parseBoolean(words[3]));
      case "receive" -> {
        Message message = consumer.receive(Long.parseLong(words[1]));
        if (message != null) {
          return " " + message.getIntProperty("number") + " " + message.getIntProperty("JMSXDeliveryCount");
        }
      }
      case "commit" -> session.commit();
      case "rollback" -> session.rollback();
      case "close" -> connection.close();
      case "drop" -> connection.getSessionFactory().getConnection().getTransportConnection().forceClose();
      default -> throw new IllegalArgumentException(words[0]);
    }
    return "";
  }

  private void connect(String address, boolean prefetch) throws JMSException {
    ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory("tcp://" + address);
    // Stay on the broker that was named, as a connection through a load balancer does.
    factory.setUseTopologyForLoadBalancing(false);
    // A send to a synchronous mirror has to outlast a restart of the target.
    factory.setCallTimeout(600_000);
    if (!prefetch) {
      factory.setConsumerWindowSize(0);
    }
    connection = (ActiveMQConnection) factory.createConnection();
  }

  private void send(String address, String queue, int count) throws JMSException {
    connect(address, true);
    session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    MessageProducer producer = session.createProducer(session.createQueue(queue));
    for (int number = 1; number <= count; number++) {
      Message message = session.createTextMessage("event");
      message.setIntProperty("number", number);
      producer.send(message);
    }
    connection.close();
  }

  private void consume(String address, String queue, boolean prefetch) throws JMSException {
    connect(address, prefetch);
    session = connection.createSession(true, Session.SESSION_TRANSACTED);
    consumer = session.createConsumer(session.createQueue(queue));
    connection.start();
  }
}
