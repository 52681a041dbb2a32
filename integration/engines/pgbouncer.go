package engines

import (
	"cmp"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
)

// PgBouncer is Postgres behind a pooler in transaction mode, which gives each transaction another connection if it has one.
var PgBouncer = &Engine{
	Name: "pgbouncer", Dialect: "postgres",
	missing: func() string {
		return cmp.Or(Postgres.missing(), inPath(pgbouncerProgram(), "install PgBouncer (apt-get install pgbouncer)")())
	},
	create: func(name string) (*Database, error) {
		s, err := postgresServer()
		if err != nil {
			return nil, err
		}
		pooler, err := pgbouncerServer()
		if err != nil {
			return nil, err
		}
		return postgresDatabase(s, name, postgresDSN(pooler, name), withoutPrepare)
	},
}

const withoutPrepare = "&default_query_exec_mode=exec"

func pgbouncerProgram() string {
	path, _ := exec.LookPath("pgbouncer")
	return cmp.Or(path, "/usr/sbin/pgbouncer") // which Debian keeps off a user's PATH
}

const pgbouncerSettings = `[databases]
* = host=127.0.0.1 port=%d user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
`

var pgbouncerServer = sync.OnceValues(func() (*server, error) {
	behind, err := postgresServer()
	if err != nil {
		return nil, err
	}
	s, err := newServer("pgbouncer")
	if err != nil {
		return nil, err
	}
	attributes, err := unprivileged(s.dir)
	if err != nil {
		return nil, err
	}
	settings := filepath.Join(s.dir, "pgbouncer.ini")
	if err := os.WriteFile(settings, fmt.Appendf(nil, pgbouncerSettings, behind.port, s.port), 0o644); err != nil {
		return nil, err
	}
	s.signal, s.command = syscall.SIGKILL, func() *exec.Cmd {
		command := exec.Command(pgbouncerProgram(), settings)
		command.Dir, command.SysProcAttr = s.dir, attributes
		return command
	}
	if s.admin, err = sql.Open("pgx", postgresDSN(s, "postgres")+withoutPrepare); err != nil {
		return nil, err
	}
	return s, s.start()
})
