package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/drawhall/drawhall/internal/fault"
)

// IsURL reports whether source is meant as a database's address and not as a
// path. A mistyped one counts, or a file would be named after its password.
func IsURL(source string) bool {
	lower := strings.ToLower(source)
	return strings.Contains(lower, "://") || strings.Contains(lower, "password=") ||
		strings.HasPrefix(lower, "postgres:") || strings.HasPrefix(lower, "postgresql:") || beginsWithLogin(source)
}

// beginsWithLogin finds the user:password@ of a URL that has lost its scheme.
func beginsWithLogin(source string) bool {
	login, _, found := strings.Cut(source, "@")
	return found && strings.Index(login, ":") > len("C") && !strings.ContainsAny(login, `/\`)
}

// CheckURL fails unless url is PostgreSQL's and can be read. The fault quotes none of it.
func CheckURL(url string) error {
	_, err := parseURL(url)
	return err
}

// Name is what may be shown of a source: a path whole, and of a URL its host
// and database.
func Name(source string) string {
	if !IsURL(source) {
		return source
	}
	config, err := parseURL(source)
	if err != nil {
		return "postgres://…"
	}
	return "postgres://" + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + config.Database
}

// FileName names a file after a database, as in "postgres-club-1a2b3c4d". The digits
// tell apart the desks of other servers, schemas and users, and hold no password.
func FileName(url string) string {
	config, err := parseURL(url)
	if err != nil {
		return "postgres"
	}
	params := config.RuntimeParams
	place := sha256.Sum256([]byte(strings.Join([]string{Name(url), config.User, params["search_path"], params["options"]}, "\x00")))
	name := regexp.MustCompile(`\W`).ReplaceAllString(config.Database, "_")
	return fmt.Sprintf("postgres-%s-%x", name, place[:4])
}

func parseURL(url string) (*pgx.ConnConfig, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, fault.Outage.New("store.not_postgres")
	}
	// A password with a bare @, / or ? would be cut in two, and a piece of it
	// shown as the host or the database.
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/?") {
		return nil, fault.Outage.New("store.bad_url")
	}
	config, err := pgx.ParseConfig(url)
	if file, ok := errors.AsType[*fs.PathError](err); ok { // a certificate
		return nil, fault.Outage.New("store.url_file", "cause", file.Error())
	} else if err != nil { // whose words may quote the password
		return nil, fault.Outage.New("store.bad_url")
	}
	// An & for the ?, or an escaped colon, leaves the password in a name that is shown.
	if strings.Contains(config.Database, "password=") || config.Password == "" && strings.Contains(config.User, ":") {
		return nil, fault.Outage.New("store.bad_url")
	}
	return config, nil
}
