package engines

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"

	_ "github.com/go-sql-driver/mysql" // the driver "mysql"
)

// MySQL runs in a zone with an odd offset, so that nothing can lean on the session's.
var MySQL = &Engine{
	Name: "mysql", Dialect: "mysql",
	missing: inPath("mysqld", "install MySQL 8.0.17 or later, not MariaDB (micromamba install -c conda-forge mysql-server mysql-client), and put mysqld on PATH"),
	create: func(name string) (*Database, error) {
		s, err := mysqlServer()
		if err != nil {
			return nil, err
		}
		db, err := s.database(name, "mysql", mysqlDSN(s, name), "")
		db.Client = func(script string, options map[string]string) *exec.Cmd {
			set := "SET @client = 1"
			for option, value := range options {
				set += fmt.Sprintf(", @scd_%s = '%s'", option, value)
			}
			return withInput(exec.Command("mysql", "--no-defaults", "-h127.0.0.1", "-P"+strconv.Itoa(s.port), "-uroot", "--init-command="+set, name), script)
		}
		return db, err
	},
}

func mysqlDSN(s *server, name string) string {
	return fmt.Sprintf("root@tcp(127.0.0.1:%d)/%s", s.port, name)
}

var mysqlServer = sync.OnceValues(func() (*server, error) {
	s, err := newServer("mysql")
	if err != nil {
		return nil, err
	}
	args := []string{"--no-defaults", "--datadir=" + s.dir}
	if os.Geteuid() == 0 {
		args = append(args, "--user=root")
	}
	if err := run(exec.Command("mysqld", append(args, "--initialize-insecure")...)); err != nil {
		return nil, err
	}
	args = append(args, "--bind-address=127.0.0.1", "--port="+strconv.Itoa(s.port), "--socket="+s.dir+"/socket",
		"--mysqlx=OFF", "--skip-log-bin", "--default-time-zone=+05:45")
	if !Durable {
		args = append(args, "--innodb-flush-log-at-trx-commit=2", "--innodb-flush-method=nosync", "--innodb-doublewrite=OFF",
			"--innodb-file-per-table=OFF", "--performance-schema=OFF")
	}
	s.command, s.signal = func() *exec.Cmd { return exec.Command("mysqld", args...) }, os.Kill
	if s.admin, err = sql.Open("mysql", mysqlDSN(s, "")); err != nil {
		return nil, err
	}
	return s, s.start()
})
