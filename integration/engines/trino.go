package engines

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	_ "github.com/trinodb/trino-go-client/trino" // the driver "trino"
)

// TrinoHome names the variable that asks for Trino, and says where conda-forge's trino-server is installed.
const TrinoHome = "SCDGEN_TRINO"

// TrinoWorkers is how many processes do the work beside the coordinator. With none, it works alone.
var TrinoWorkers int

// Trino is not one of All, since its statements take seconds. Its sessions have a zone with an odd offset.
var Trino = &Engine{
	Name: "trino", Dialect: "trino",
	missing: func() string {
		if os.Getenv(TrinoHome) == "" {
			return "run micromamba create -p DIR -c conda-forge trino-server=434, then make test TRINO=DIR"
		}
		return ""
	},
	create: func(name string) (*Database, error) {
		nodes, err := trinoNodes()
		if err != nil {
			return nil, err
		}
		s := nodes[0]
		_, err = s.admin.Exec("CREATE SCHEMA " + name)
		return &Database{Driver: "trino", DSN: trinoDSN(s, name), drop: func() error {
			_, err := s.admin.Exec("DROP SCHEMA " + name + " CASCADE")
			return err
		}}, err
	},
}

func trinoDSN(s *server, schema string) string {
	return fmt.Sprintf("http://test@127.0.0.1:%d?catalog=iceberg&schema=%s&timezone=Asia/Kathmandu&explicitPrepare=false", s.port, schema)
}

// trinoNodes starts the coordinator, and then its workers.
var trinoNodes = sync.OnceValues(func() (nodes []*server, err error) {
	for i := range 1 + TrinoWorkers {
		node, err := newServer(fmt.Sprint("trino", i))
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
		if err := startTrino(node, nodes[0]); err != nil {
			return nil, err
		}
	}
	// A node answers before it can take work.
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Second) {
		var active int
		if err = nodes[0].admin.QueryRow("SELECT COUNT(*) FROM system.runtime.nodes WHERE state = 'active'").Scan(&active); active == len(nodes) {
			return nodes, nil
		}
	}
	return nil, errors.Join(errors.New("the nodes did not come together"), err)
})

func startTrino(node, coordinator *server) (err error) {
	prefix := os.Getenv(TrinoHome)
	home, warehouse := filepath.Join(prefix, "opt", "trino-server"), filepath.Join(coordinator.dir, "warehouse")
	config := fmt.Sprintf("coordinator=%v\nnode.environment=test\nnode.bind-ip=127.0.0.1\nnode.internal-address=127.0.0.1\n"+
		"query.max-memory-per-node=4GB\nhttp-server.http.port=%d\ndiscovery.uri=http://127.0.0.1:%d\n", node == coordinator, node.port, coordinator.port)
	if node == coordinator {
		config += fmt.Sprintf("node-scheduler.include-coordinator=%v\nweb-ui.enabled=false\nquery.remote-task.max-error-duration=20s\n", TrinoWorkers == 0)
	}
	catalog := "connector.name=iceberg\niceberg.catalog.type=TESTING_FILE_METASTORE\nhive.metastore.catalog.dir=file://" + warehouse + "\n"
	if err := errors.Join(
		os.MkdirAll(warehouse, 0o755), os.MkdirAll(filepath.Join(node.dir, "etc", "catalog"), 0o755), os.Mkdir(filepath.Join(node.dir, "plugin"), 0o755),
		os.Symlink(filepath.Join(home, "plugin", "iceberg"), filepath.Join(node.dir, "plugin", "iceberg")),
		os.WriteFile(filepath.Join(node.dir, "etc", "config.properties"), []byte(config), 0o644),
		os.WriteFile(filepath.Join(node.dir, "etc", "catalog", "iceberg.properties"), []byte(catalog), 0o644),
	); err != nil {
		return err
	}
	args := []string{"-Xmx7G", "-Djdk.attach.allowAttachSelf=true", "-Dconfig=etc/config.properties", "-cp", filepath.Join(home, "lib", "*")}
	if !Durable { // tests spend their time planning, and the optimising compiler would take a core
		args = append(args, "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=512M")
	}
	node.signal, node.command = os.Kill, func() *exec.Cmd {
		command := exec.Command(filepath.Join(prefix, "bin", "java"), append(args, "io.trino.server.TrinoServer")...)
		command.Dir, command.Env = node.dir, append(os.Environ(), "AWS_EC2_METADATA_DISABLED=true")
		return command
	}
	if node.admin, err = sql.Open("trino", trinoDSN(coordinator, "information_schema")); err != nil {
		return err
	}
	return node.start()
}

// KillTrinoWorker ends the last worker at once.
func KillTrinoWorker() {
	nodes, _ := trinoNodes() // a database has been made, so they have started
	nodes[len(nodes)-1].stop()
}
