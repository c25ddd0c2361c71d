package server

import (
	"net/http"
	"time"
)

// pacedWriter cuts off a client that takes nothing for a while, however long the whole response takes.
type pacedWriter struct {
	http.ResponseWriter
	patience time.Duration
	// end is when the http.Server's own WriteTimeout is over, if it has one.
	end time.Time
}

func paced(w http.ResponseWriter, r *http.Request, patience time.Duration) *pacedWriter {
	p := &pacedWriter{ResponseWriter: w, patience: patience}
	if web, ok := r.Context().Value(http.ServerContextKey).(*http.Server); ok && web.WriteTimeout > 0 {
		p.end = time.Now().Add(web.WriteTimeout)
	}
	return p
}

func (p *pacedWriter) WriteHeader(status int) {
	p.extend()
	p.ResponseWriter.WriteHeader(status)
}

func (p *pacedWriter) Write(data []byte) (int, error) {
	p.extend()
	return p.ResponseWriter.Write(data)
}

func (p *pacedWriter) extend() {
	deadline := time.Now().Add(p.patience)
	if !p.end.IsZero() && p.end.Before(deadline) {
		deadline = p.end
	}
	// A writer may have no deadlines. What its client holds is still bounded by the spool.
	_ = http.NewResponseController(p.ResponseWriter).SetWriteDeadline(deadline)
}
