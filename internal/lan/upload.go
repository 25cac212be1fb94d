package lan

import (
	"io"
	"net/http"
	"time"
)

const (
	// A request must arrive within this time, and a long body must not pause for longer.
	readPatience = 2 * time.Minute
	// So long may the answer to a long body take.
	answerPatience = time.Hour
)

// LongBody lifts the gate's time limits from a body that keeps coming. It is for
// requests of those who are signed in.
func LongBody(w http.ResponseWriter, body io.Reader) io.Reader {
	return longBody{body, http.NewResponseController(w)}
}

type longBody struct {
	io.Reader
	socket *http.ResponseController
}

func (b longBody) Read(data []byte) (int, error) {
	now := time.Now()                                      //nolint:forbidigo // a socket goes by the system's clock
	_ = b.socket.SetReadDeadline(now.Add(readPatience))    // or else the usual one
	_ = b.socket.SetWriteDeadline(now.Add(answerPatience)) // likewise
	n, err := b.Reader.Read(data)
	if err == io.EOF {
		_ = b.socket.SetReadDeadline(time.Time{}) // or its passing would cancel the request
	}
	return n, err
}
