package broker

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"
)

// Broker is one broker process and its instance folder, which outlives a kill.
type Broker struct {
	Config
	home, instance string

	kill       context.CancelFunc
	exited     chan struct{}
	management *management
}

// FreeAddresses returns n different loopback addresses that nothing listens on.
func FreeAddresses(n int) ([]string, error) {
	var addresses []string
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses, nil
}

// New writes the instance folder of a broker inside dir, which must be absolute.
func New(home, dir string, config Config) (*Broker, error) {
	b := &Broker{Config: config, home: home, instance: filepath.Join(dir, config.Name)}
	return b, config.write(b.instance)
}

// Start runs the broker and waits until it answers. The caller owes a Kill, even after an error.
func (b *Broker) Start(ctx context.Context) error {
	log, err := os.OpenFile(filepath.Join(b.instance, "broker.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	defer log.Close()

	life, kill := context.WithCancel(context.WithoutCancel(ctx))
	java := Java(life, "-Dartemis.home="+b.home, "-Dartemis.instance="+b.instance,
		"-classpath", filepath.Join(b.home, "lib", "artemis-boot.jar"),
		"org.apache.activemq.artemis.boot.Artemis", "run")
	java.Dir, java.Stdout, java.Stderr = b.instance, log, log
	if err := java.Start(); err != nil {
		kill()
		return fmt.Errorf("start broker %s, which needs Java 17 or later on PATH: %w", b.Name, err)
	}
	exited := make(chan struct{})
	b.kill, b.exited = kill, exited
	go func() {
		_ = java.Wait() // A broker ends by being killed; its log explains any other end.
		close(exited)
	}()

	for {
		if b.management, err = dialManagement(ctx, b.Address); err == nil {
			return nil
		}
		select {
		case <-exited:
			return fmt.Errorf("broker %s stopped while starting; see %s", b.Name, log.Name())
		case <-ctx.Done():
			return fmt.Errorf("broker %s does not answer: %w", b.Name, err)
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// Kill ends the process with no shutdown, as a crash does, and waits until it is gone.
func (b *Broker) Kill() {
	if b.kill == nil {
		return
	}
	b.kill()
	<-b.exited
	if b.management != nil {
		b.management.conn.Close()
	}
}
