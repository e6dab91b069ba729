-- CreateTable
CREATE TABLE "Change" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "position" INTEGER,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "committedAt" DATETIME NOT NULL,
    "branch" TEXT,
    "pullRequest" INTEGER,
    "fileCount" INTEGER NOT NULL,
    "isByBot" BOOLEAN NOT NULL,
    "isBulk" BOOLEAN NOT NULL,
    "revertedBy" TEXT,
    "isPartlyReverted" BOOLEAN NOT NULL DEFAULT false,
    "changedAt" INTEGER NOT NULL,
    CONSTRAINT "Change_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ChangeFile" (
    "changeId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "oldPath" TEXT,

    PRIMARY KEY ("changeId", "path"),
    CONSTRAINT "ChangeFile_changeId_fkey" FOREIGN KEY ("changeId") REFERENCES "Change" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BranchCommit" (
    "changeId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,

    PRIMARY KEY ("changeId", "commit"),
    CONSTRAINT "BranchCommit_changeId_fkey" FOREIGN KEY ("changeId") REFERENCES "Change" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ChangeReference" (
    "changeId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "target" TEXT NOT NULL,

    PRIMARY KEY ("changeId", "kind", "target"),
    CONSTRAINT "ChangeReference_changeId_fkey" FOREIGN KEY ("changeId") REFERENCES "Change" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "HistoryCursor" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "cutOff" TEXT,
    "head" TEXT,
    "branchesHash" TEXT,
    "total" INTEGER NOT NULL,
    "remaining" INTEGER NOT NULL,
    CONSTRAINT "HistoryCursor_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Change_projectId_position_idx" ON "Change"("projectId", "position");

-- CreateIndex
CREATE INDEX "Change_projectId_pullRequest_idx" ON "Change"("projectId", "pullRequest");

-- CreateIndex
CREATE INDEX "Change_projectId_changedAt_id_idx" ON "Change"("projectId", "changedAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Change_projectId_commit_key" ON "Change"("projectId", "commit");

-- CreateIndex
CREATE INDEX "ChangeFile_projectId_path_idx" ON "ChangeFile"("projectId", "path");

-- CreateIndex
CREATE INDEX "ChangeFile_projectId_oldPath_idx" ON "ChangeFile"("projectId", "oldPath");

-- CreateIndex
CREATE INDEX "BranchCommit_projectId_commit_idx" ON "BranchCommit"("projectId", "commit");

-- CreateIndex
CREATE INDEX "ChangeReference_projectId_kind_target_idx" ON "ChangeReference"("projectId", "kind", "target");
