package backup

import (
	"context"
	"log/slog"
)

const FirstAfter = firstBackupAfter

func (svc *Service) Try(ctx context.Context, folder string, log *slog.Logger) {
	svc.tryBackup(ctx, folder, log)
}
func (svc *Service) Last() *Status { return svc.status.Load() }
