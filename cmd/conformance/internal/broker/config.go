package broker

import (
	_ "embed"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

// Config is what differs between one broker.xml and another. Addresses are host:port.
type Config struct {
	Name    string
	Address string

	Peers           []string // the other members of an ON_DEMAND cluster
	ClusterPrefixes string   // the queues that are clustered, separated by commas

	Mirror *Mirror
	Queues []Queue
}

// Mirror is a broker connection that copies sends and acks to a target.
type Mirror struct {
	Target   string
	Prefixes string // the queues that are mirrored, separated by commas
	Sync     bool
}

// BacklogQueue holds the events that a broker has yet to mirror.
const BacklogQueue = "$ACTIVEMQ_ARTEMIS_MIRROR_mirror"

// Queue is a durable anycast queue on an address of the same name.
type Queue struct {
	Name     string
	Settings map[string]any // elements of its address-setting; the rest keep the broker's defaults
}

//go:embed broker.xml.tmpl
var brokerSource string

var brokerTemplate = template.Must(template.New("broker.xml").Parse(brokerSource))

// With no web element there is no console.
const bootstrap = `<broker xmlns="http://activemq.apache.org/schema">
  <jaas-security domain="activemq"/>
  <server configuration="${artemis.URI.instance}/etc/broker.xml"/>
</broker>
`

// With no connector element there is no JMX port.
const managementContext = `<management-context xmlns="http://activemq.apache.org/schema"/>
`

const logging = `rootLogger = INFO, console
logger.audit.name = org.apache.activemq.audit
logger.audit.level = OFF
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = %d %-5level %msg%n
`

func (c Config) write(instance string) error {
	var xml strings.Builder
	if err := brokerTemplate.Execute(&xml, c); err != nil {
		return err
	}
	etc := filepath.Join(instance, "etc")
	if err := os.MkdirAll(etc, 0o755); err != nil {
		return err
	}
	files := map[string]string{
		"broker.xml":        xml.String(),
		"bootstrap.xml":     bootstrap,
		"management.xml":    managementContext,
		"log4j2.properties": logging,
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(etc, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
