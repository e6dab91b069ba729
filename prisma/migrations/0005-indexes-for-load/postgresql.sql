-- DropIndex
DROP INDEX "Entry_projectId_status_updatedAt_idx";

-- DropIndex
DROP INDEX "Entry_collectionId_idx";

-- DropIndex
DROP INDEX "Issue_projectId_state_createdAt_idx";

-- AlterTable
ALTER TABLE "Entry" ADD COLUMN     "hasMissingFiles" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Duplicate" ADD COLUMN "projectId" TEXT;
UPDATE "Duplicate" SET "projectId" = (SELECT "projectId" FROM "Entry" WHERE "Entry"."id" = "firstId");
ALTER TABLE "Duplicate" ALTER COLUMN "projectId" SET NOT NULL;

-- AlterTable
ALTER TABLE "Publication" ADD COLUMN "projectId" TEXT;
UPDATE "Publication" SET "projectId" = (SELECT "projectId" FROM "Issue" WHERE "Issue"."id" = "issueId");
ALTER TABLE "Publication" ALTER COLUMN "projectId" SET NOT NULL;

-- CreateIndex
CREATE INDEX "Entry_projectId_status_updatedAt_number_idx" ON "Entry"("projectId", "status", "updatedAt", "number");

-- CreateIndex
CREATE INDEX "Entry_projectId_status_validity_retention_idx" ON "Entry"("projectId", "status", "validity", "retention");

-- CreateIndex
CREATE INDEX "Entry_projectId_status_hasMissingFiles_retention_idx" ON "Entry"("projectId", "status", "hasMissingFiles", "retention");

-- CreateIndex
CREATE INDEX "Entry_projectId_status_comparedVersion_version_idx" ON "Entry"("projectId", "status", "comparedVersion", "version");

-- CreateIndex
CREATE INDEX "Entry_collectionId_status_idx" ON "Entry"("collectionId", "status");

-- CreateIndex
CREATE INDEX "Duplicate_projectId_isDismissed_score_idx" ON "Duplicate"("projectId", "isDismissed", "score");

-- CreateIndex
CREATE INDEX "Issue_projectId_state_createdAt_foldedKey_idx" ON "Issue"("projectId", "state", "createdAt", "foldedKey");

-- CreateIndex
CREATE INDEX "Publication_projectId_status_outdatedAt_idx" ON "Publication"("projectId", "status", "outdatedAt");
